package google_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/oauth2"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"

	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/google"
)

const (
	project  = "projects/" + google.ProjectID
	location = project + "/locations/" + google.Region
)

var shared *sandbox.Sandbox

func TestMain(m *testing.M) {
	shared = must(sandbox.Start(context.Background(), sandbox.Options{}))
	m.Run()
	if err := shared.Close(); err != nil {
		log.Fatal(err)
	}
}

// client builds a real SDK client of the tenant. base is the API's name, or its whole prefix for Storage.
func client[S any](t *testing.T, tenant *sandbox.Tenant, build func(context.Context, ...option.ClientOption) (*S, error), base string) *S {
	return clientWith(t, oauth2.StaticTokenSource(&oauth2.Token{AccessToken: tenant.Google().AccessToken}), build, base)
}

func clientWith[S any](t *testing.T, tokens oauth2.TokenSource, build func(context.Context, ...option.ClientOption) (*S, error), base string) *S {
	return must(build(t.Context(), option.WithHTTPClient(oauth2.NewClient(t.Context(), tokens)), option.WithEndpoint(shared.URL("google")+"/"+base+"/")))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// refused checks the status of an error, and that its body holds each fragment.
func refused(t *testing.T, err error, status int, fragments ...string) {
	t.Helper()
	answer, ok := errors.AsType[*googleapi.Error](err)
	if !ok || answer.Code != status {
		t.Fatalf("got %v, want HTTP %d", err, status)
	}
	for _, fragment := range fragments {
		if !strings.Contains(answer.Body, fragment) {
			t.Errorf("%s lacks %q", answer.Body, fragment)
		}
	}
}

func alive(t *testing.T, tenant *sandbox.Tenant) []string {
	var ids []string
	for _, o := range must(tenant.Objects(t.Context())) {
		ids = append(ids, o.ID)
	}
	return ids
}

func digest(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }
