package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/internal/tfcli"
)

func TestBadInputStopsBeforeAnythingRuns(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		spoil func(f *folder)
		want  string
	}{
		"no init":    {func(f *folder) { f.Must(os.Remove(f.path(".terraform.lock.hcl"))) }, "ibm-cloud/ibm is not installed in"},
		"no package": {func(f *folder) { f.Must(os.RemoveAll(f.path(".terraform"))) }, "run steady init first"},
		"no CLI": {
			func(f *folder) { f.setenv("STEADY_CLI", ""); f.setenv("PATH", f.path("nowhere")) },
			"neither terraform nor tofu is on PATH",
		},
		"itself as the CLI": {func(f *folder) { f.setenv("STEADY_CLI", f.cli.Steady()) }, "that is Steady itself"},
		"another version": {
			func(f *folder) {
				f.write("versions.tf", strings.Replace(f.read("versions.tf"), " }", `, version = ">= 2.0" }`, 1))
			},
			"asks for ibm-cloud/ibm >= 2.0, but 1.80.0 is locked",
		},
		"bad settings": {
			func(f *folder) {
				f.write("steady.hcl", "\ufeffretry {\r\n  code   = \"x\"\r\n  action = \"again\"\r\n}\r\n")
			},
			"steady.hcl:3,12-19: Invalid action; it must be one of retry, recreate, fail",
		},
		"a changed binary": {func(f *folder) {
			f.run(f.steady, "check") // its checksum is in the cache now
			f.Must(os.Remove(f.path("started.log")))
			binary := filepath.Join(fakePackage, fakeBinary)
			before, err := os.Stat(f.path(binary))
			f.Must(err)
			f.write(binary, strings.Replace(f.read(binary), "exec", "eval", 1))
			f.Must(os.Chtimes(f.path(binary), before.ModTime(), before.ModTime()))
		}, "matches none of the checksums in the lock file"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t, oneWidget)
			test.spoil(f)
			result, err := f.steady.Run(f.ctx, "apply", "-auto-approve")
			f.says(f.fails(result, err), "steady: ", test.want)
			if result.Stdout != "" || f.read("started.log") != "" {
				t.Errorf("something ran: %s", result.Stdout)
			}
		})
	}
}

func TestADamagedCacheIsNamedAndMadeAgain(t *testing.T) {
	f := newFake(t, oneWidget)
	f.run(f.steady, "check")
	files, err := filepath.Glob(f.path("cache/*"))
	f.Must(err)
	f.expect("cache files", len(files), 2)
	for _, path := range files {
		content, err := os.ReadFile(path)
		f.Must(err)
		f.Must(os.WriteFile(path, content[:len(content)/2], 0o600))
	}
	said := f.run(f.steady, "plan")
	f.says(said, files[0]+" is damaged", files[1]+" is damaged", "1 to add")
	if said := f.run(f.steady, "plan"); strings.Contains(said, "damaged") {
		t.Error(said)
	}
}

func TestTheCLIExplainsABrokenConfiguration(t *testing.T) {
	f := newFake(t, `resource "ibm_widget" "w" {`)
	f.says(f.fails(f.steady.Run(f.ctx, "plan", "-no-color")), "Unclosed configuration block")
}

func TestAProviderThatSteadyCannotReadIsLeftAlone(t *testing.T) {
	f := newFake(t, oneWidget)
	f.write(filepath.Join(fakePackage, fakeBinary), "#!/bin/sh\n[ -e once ] || { touch once; exit 1; }\nexec ./"+fakeBinary+"\n")
	f.write(".terraform.lock.hcl", "provider \""+fakeAddress+"\" { version = \"1.80.0\" }")
	f.says(f.run(f.steady, "plan"), "The CLI will run it without Steady", "1 to add")
}

func TestBadCredentialsGiveOneError(t *testing.T) {
	f := newFolder(t, tfcli.Options{}, "aws")
	f.write("main.tf", "resource \"aws_cloudwatch_log_group\" \"g\" {\ncount = 3\nname = \"g${count.index}\"\n}")
	f.Apply(f.steady)
	f.setenv("AWS_ACCESS_KEY_ID", "AKIAUNKNOWN")
	result, _ := f.steady.Run(f.ctx, "plan", "-no-color")
	f.expect("errors in "+result.Stderr, strings.Count(result.Stderr, "Error: "), 1)
}
