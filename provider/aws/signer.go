package aws

import (
	"context"
	"errors"
	"sync/atomic"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"terraform.local/steady/provider/remote"
)

const noCredentials = "No AWS credentials were found. Set profile, or access_key and secret_key, in the provider block; " +
	"or set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. The last place tried was the EC2 metadata service"

// signer hands credentials to every client. It keeps their secrets for redaction, and marks a failure to get them,
// which must never pass for an answer to the call that needed them.
type signer struct {
	remote.Secrets
	source     sdk.CredentialsProvider
	lastResort bool // nothing is configured, which leaves the EC2 metadata service

	worked  atomic.Bool
	missing atomic.Pointer[error] // no metadata service answered, and asking again would only take as long again
	expired atomic.Bool
}

// Retrieve implements the SDK's CredentialsProvider.
func (s *signer) Retrieve(ctx context.Context) (sdk.Credentials, error) {
	if err := s.missing.Load(); err != nil {
		return sdk.Credentials{}, *err
	}
	if cache, cached := s.source.(*sdk.CredentialsCache); cached && s.expired.Swap(false) {
		cache.Invalidate()
	}
	credentials, err := s.source.Retrieve(ctx)
	if err == nil {
		s.worked.Store(true)
		s.Hide(credentials.SecretAccessKey, credentials.SessionToken)
		return credentials, nil
	}
	if s.lastResort && !s.worked.Load() && !replied(err) && ctx.Err() == nil {
		_, answered := errors.AsType[*smithyhttp.ResponseError](err)
		_, unsent := errors.AsType[*smithyhttp.RequestSendError](err)
		if err = (&setupError{cause: errors.New(err.Error()), summary: noCredentials}); !answered || unsent {
			s.missing.Store(&err)
		}
		return credentials, err
	}
	return credentials, &setupError{summary: "Cannot get AWS credentials", cause: err}
}
