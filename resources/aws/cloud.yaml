# yaml-language-server: $schema=../cloud.schema.json
packages: github.com/aws/aws-sdk-go-v2/service
variables: [region, account_id, partition, dns_suffix]

not_found:
  - code: [ResourceNotFoundException, NoSuchEntity, NoSuchBucket, NoSuchKey, NotFound, QueueDoesNotExist]
exists:
  - code: [EntityAlreadyExists, ResourceAlreadyExistsException, BucketAlreadyOwnedByYou, QueueNameExists]

rules:
  - code: [Throttling, ThrottlingException, ThrottledException, RequestThrottled, RequestThrottledException, RequestLimitExceeded,
      SlowDown, BandwidthLimitExceeded, PriorRequestNotComplete, KMS.ThrottlingException]
    within: timeout
    because: The request quota refills.
    sample:
      resource: aws_s3_bucket
  - code: [ExpiredToken, ExpiredTokenException, InvalidToken, TokenRefreshRequired]
    attempts: 3
    because: Expired credentials are fetched again. Fixed keys cannot be, so renew those yourself.
    sample:
      resource: aws_s3_bucket
  - code: RequestTimeTooSkewed
    attempts: 3
    because: The next attempt is signed with AWS's time. If that fails too, set this machine's clock.
    sample:
      resource: aws_s3_bucket
      status: 403
  - code: [IDPCommunicationError, InvalidIdentityToken]
    attempts: 3
    pauses: [250ms, 1s]
    because: STS now and then fails to reach the issuer of a web identity token.
    sample:
      resource: aws_s3_bucket
  - code: [RequestTimeout, RequestTimeoutException]
    attempts: 5
    because: AWS drops a request that stalls on its way.
    sample:
      resource: aws_s3_bucket
  - sdk: aws/iam
    code: ConcurrentModification
    within: 2m
    because: IAM turns a write away while another one to the same object is under way.
    sample:
      resource: aws_iam_role
      status: 409
  - sdk: aws/iam
    code: LimitExceeded
    action: fail
    because: This is a quota on the size or number of IAM objects, which waiting does not free.
    sample:
      resource: aws_iam_role
      status: 409
  - code: [AccessDenied, AccessDeniedException, AuthorizationError]
    when: aws.LooksForeign
    action: fail
    because: The object belongs to another account than the one that the provider block points at. Check the credentials.
    sample:
      test: TestAnotherAccountForgetsNoAWSType
