package things

import "github.com/aws/smithy-go"

func validateOpDefineThingInput(v *Definition) error {
	if v.Body == nil {
		return smithy.NewErrParamRequired("Body")
	}
	return nil
}
