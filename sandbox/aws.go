package sandbox

import "terraform.local/steady/sandbox/aws"

// AWSRegion is the region that Env sets.
const AWSRegion = aws.Region

// AWSAccount is the id of the tenant's AWS account.
func (t *Tenant) AWSAccount() string { return aws.Account(t.Tenant) }

// AWSCredentials returns the tenant's access key and its secret.
func (t *Tenant) AWSCredentials() (accessKey, secret string) {
	return aws.AccessKey(t.Tenant), aws.SecretKey
}
