package acceptance

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"golang.org/x/oauth2"
	"google.golang.org/api/cloudresourcemanager/v1"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/acctest"
)

// These clients work in a test's account behind Terraform's back.

func lambdaOutsider(c *acctest.Case) *lambda.Client { return lambda.NewFromConfig(c.AWSConfig()) }

func s3Outsider(c *acctest.Case) *s3.Client {
	return s3.NewFromConfig(c.AWSConfig(), func(o *s3.Options) { o.UsePathStyle = true })
}

func googleOutsider(t *testing.T, c *acctest.Case, endpoint string) []option.ClientOption {
	token := oauth2.StaticTokenSource(&oauth2.Token{AccessToken: c.Tenant().Google().AccessToken})
	return []option.ClientOption{option.WithHTTPClient(oauth2.NewClient(t.Context(), token)), option.WithEndpoint(endpoint)}
}

func gcsOutsider(t *testing.T, c *acctest.Case) *storage.Service {
	client, err := storage.NewService(t.Context(), googleOutsider(t, c, c.Tenant().Getenv("GOOGLE_STORAGE_CUSTOM_ENDPOINT"))...)
	c.Must(err)
	return client
}

func projectsOutsider(t *testing.T, c *acctest.Case) *cloudresourcemanager.ProjectsService {
	endpoint := strings.TrimSuffix(c.Tenant().Getenv("GOOGLE_RESOURCE_MANAGER_CUSTOM_ENDPOINT"), "v1/")
	client, err := cloudresourcemanager.NewService(t.Context(), googleOutsider(t, c, endpoint)...)
	c.Must(err)
	return client.Projects
}
