package aws

import (
	"context"
	"errors"
	"net/http"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

func (c *cloud) tuneS3(options *s3.Options) {
	options.UsePathStyle = c.settings.Bool("s3_use_path_style")
	if options.Region == homeRegion && setting.OrEnv(c.settings, "s3_us_east_1_regional_endpoint", "AWS_S3_US_EAST_1_REGIONAL_ENDPOINT") == "legacy" {
		options.Region = "aws-global"
	}
	options.APIOptions = append(options.APIOptions, func(stack *middleware.Stack) error {
		return stack.Build.Add(middleware.BuildMiddlewareFunc("VerifyBareNotFound", verifyBareNotFound), middleware.After)
	})
}

// verifyBareNotFound keeps a proxy's 404 from passing for S3's. Some stores that imitate S3 send no request id either,
// but they name the error in the body, so a HEAD is asked again as a GET.
func verifyBareNotFound(ctx context.Context, in middleware.BuildInput, next middleware.BuildHandler) (middleware.BuildOutput, middleware.Metadata, error) {
	out, metadata, err := next.HandleBuild(ctx, in)
	if request := in.Request.(*smithyhttp.Request); request.Method == http.MethodHead && bareNotFound(err) != nil {
		get := request.Clone()
		get.Method = http.MethodGet
		out, metadata, err = next.HandleBuild(ctx, middleware.BuildInput{Request: get})
	}
	if reply := bareNotFound(err); reply != nil {
		err = fault.NotTheAPI(reply.Request.URL, reply.StatusCode)
	}
	return out, metadata, err
}

// bareNotFound returns a 404 that has no request id, and no error in its body. The SDK calls most of those "NotFound".
func bareNotFound(err error) *smithyhttp.Response {
	reply, replied := errors.AsType[*awshttp.ResponseError](err)
	if !replied || reply.HTTPStatusCode() != http.StatusNotFound || reply.ServiceRequestID() != "" {
		return nil
	}
	refusal, understood := errors.AsType[smithy.APIError](err)
	return value.If(!understood || refusal.ErrorCode() == "NotFound", reply.Response)
}
