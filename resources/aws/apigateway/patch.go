package apigateway

import "github.com/aws/aws-sdk-go-v2/service/apigateway/types"

func operation(op types.Op, path, value string) types.PatchOperation {
	return types.PatchOperation{Op: op, Path: &path, Value: &value}
}
