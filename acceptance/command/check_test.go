package command

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/resources"
)

type checked struct {
	Types []struct {
		Type, Kind, Reason string
		ServedBy           string `json:"served_by"`
	}
	Warnings []struct {
		Types   []string
		Message string
	}
}

func (f *folder) check() (report checked) {
	f.t.Helper()
	f.steady.Env = slices.DeleteFunc(slices.Clone(f.steady.Env), func(variable string) bool {
		return strings.Contains(variable, "_KEY") || strings.Contains(variable, "_TOKEN") || strings.Contains(variable, "_CREDENTIALS")
	})
	f.Must(json.Unmarshal([]byte(f.run(f.steady, "check", "-json")), &report))
	f.expect("calls to the cloud", len(f.Tenant().Calls()), 0)
	return report
}

func TestCheckSaysWhoServesWhatAndWhy(t *testing.T) {
	f := newFolder(t, tfcli.Options{}, "aws")
	f.write("steady.hcl", `official = ["aws_sns_*", "aws_snss_*"]`)
	f.write("main.tf", `resource "aws_vpc" "v" {}
	resource "aws_sns_topic" "t" {}
	resource "aws_s3_bucket" "b" {
	  dynamic "website" {
	    for_each = []
	    content {}
	  }
	}
	data "aws_lambda_function" "f" {}
	output "hash" { value = data.aws_lambda_function.f.source_code_hash }
	resource "aws_lambda_layer_version" "l" { filename = "code.zip" }
	resource "aws_lambda_function" "f" {
	  filename         = "code.zip"
	  source_code_hash = "h"
	}
	resource "aws_iam_role" "elsewhere" { provider = other }`)
	report, got := f.check(), ""
	for _, row := range report.Types {
		got += fmt.Sprintf("%s %s %s: %s\n", row.Kind, row.Type, row.ServedBy, row.Reason)
	}
	for _, warning := range report.Warnings {
		got += fmt.Sprintln(warning.Types, warning.Message)
	}
	f.expect("types", len(report.Types), 6)
	f.says(got,
		"resource aws_vpc official: Steady lacks this type",
		"resource aws_sns_topic official: steady.hcl lists it under official",
		"resource aws_s3_bucket official: the configuration sets website, which Steady lacks",
		"data aws_lambda_function official: the configuration may read source_code_hash",
		"resource aws_lambda_function steady",
		"[aws_lambda_layer_version] With no hash argument",
		"[aws_lambda_layer_version] Steady publishes a change in place",
		`The pattern "aws_snss_*"`)
	f.says(f.run(f.steady, "check"), "TYPE SERVED BY WHY", "aws_vpc hashicorp/aws 6.46.0 Steady lacks this type", "Steady serves 2 of 6 types")
}

// A type that compat passes could still be forwarded here, for its identity or an attribute of its own.
func TestEveryTypeCanBeServed(t *testing.T) {
	f := newFolder(t, tfcli.Options{}, "aws", "google")
	config, count := "", 0
	for _, r := range resources.All() {
		if kind := map[bool]string{false: "resource", true: "data"}[r.DataSource]; r.Policy.Cloud != "ibm" {
			config += fmt.Sprintf("%s %q \"this\" {}\n", kind, r.Type)
			count++
		}
	}
	f.write("main.tf", config)
	report := f.check()
	f.expect("types", len(report.Types), count)
	for _, row := range report.Types {
		if row.ServedBy != "steady" {
			t.Errorf("%s %s: %s", row.Kind, row.Type, row.Reason)
		}
	}
}
