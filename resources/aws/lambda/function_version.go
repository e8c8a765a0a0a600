package lambda

import (
	"context"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const unpublished = "$LATEST"

// awaitVersion waits for a published version, whose state is its own and not the function's.
func awaitVersion(ctx context.Context, d *lifecycle.Data, out *lambda.PublishVersionOutput) error {
	client, err := aws.Client(ctx, d, "lambda", lambda.NewFromConfig)
	if err != nil {
		return err
	}
	in := &lambda.GetFunctionInput{FunctionName: new(d.String("function_name")), Qualifier: out.Version}
	d.Await(lifecycle.Operation{Name: "publish " + convert.Val(out.Version), Call: "GetFunction", Poll: func(ctx context.Context) (bool, *lifecycle.Fault, error) {
		found, err := client.GetFunction(ctx, in)
		version := convert.Val(convert.Val(found).Configuration)
		switch {
		case version.State == types.StateFailed:
			return true, &lifecycle.Fault{Code: string(version.StateReasonCode), Message: convert.Val(version.StateReason)}, nil
		case version.LastUpdateStatus == types.LastUpdateStatusFailed:
			return true, &lifecycle.Fault{Code: string(version.LastUpdateStatusReasonCode), Message: convert.Val(version.LastUpdateStatusReason)}, nil
		}
		return version.State != types.StatePending && version.LastUpdateStatus == types.LastUpdateStatusSuccessful, nil, err
	}})
	return nil
}

// readLatestVersion never lets a lagging list take an alias back to an older version.
func readLatestVersion(ctx context.Context, d *lifecycle.Data) error {
	known := d.String("version")
	if known != "" && !d.Refreshing() {
		return nil
	}
	client, err := aws.Client(ctx, d, "lambda", lambda.NewFromConfig)
	if err != nil {
		return err
	}
	latest, err := latestListed(ctx, d, client)
	if err != nil {
		return err
	}
	if versionOrder(known) > versionOrder(latest) {
		_, err := client.GetFunction(ctx, &lambda.GetFunctionInput{FunctionName: new(d.String("function_name")), Qualifier: &known})
		if !d.IsNotFound(err) {
			return err
		}
	}
	d.SetString("version", latest)
	return nil
}

// versionOrder puts $LATEST before $LATEST.PUBLISHED, and both before the numbers.
func versionOrder(version string) int {
	if version == "" || version == unpublished {
		return -1
	}
	number, _ := strconv.Atoi(version)
	return number
}

func latestListed(ctx context.Context, d *lifecycle.Data, client *lambda.Client) (string, error) {
	latest := unpublished
	pages := lambda.NewListVersionsByFunctionPaginator(client, &lambda.ListVersionsByFunctionInput{FunctionName: new(d.String("function_name"))})
	for pages.HasMorePages() {
		if err := d.Call(ctx, "ListVersionsByFunction", func(ctx context.Context) error {
			page, err := pages.NextPage(ctx)
			for _, version := range convert.Val(page).Versions {
				latest = convert.Val(version.Version)
			}
			return err
		}); err != nil {
			return "", err
		}
	}
	return latest, nil
}

// getQualified joins a version's settings with what only the function has: its plain ARN, tags and concurrency.
func getQualified(ctx context.Context, d *lifecycle.Data, client *lambda.Client, in *lambda.GetFunctionInput) (*lambda.GetFunctionOutput, error) {
	function, err := client.GetFunction(ctx, in)
	if err != nil {
		return nil, err
	}
	qualifier := d.String("qualifier")
	if qualifier == "" {
		if qualifier, err = latestListed(ctx, d, client); err != nil {
			return nil, err
		}
	}
	out, err := getFunction(ctx, d, client, &lambda.GetFunctionInput{FunctionName: in.FunctionName, Qualifier: &qualifier})
	if err != nil || out.Configuration == nil {
		return out, err
	}
	d.Set("qualified_arn", convert.FromPtr(out.Configuration.FunctionArn))
	out.Configuration.FunctionArn = convert.Val(function.Configuration).FunctionArn
	if d.Set("streamed_arn", d.Get("qualified_arn")); qualifier == unpublished && !d.Is("qualifier") {
		d.Set("streamed_arn", convert.FromPtr(out.Configuration.FunctionArn))
	}
	out.Tags, out.Concurrency = function.Tags, function.Concurrency
	return out, nil
}
