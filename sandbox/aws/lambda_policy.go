package aws

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const policyLimit = 20480

// policy is a resource policy, kept as one object for each statement.
type policy struct {
	kind     string
	resource func(*lambdaCall) (arn string, err error)
}

var (
	functionPolicy = policy{kindPermission, func(c *lambdaCall) (string, error) {
		_, arn, err := c.resolve(c.params.Get("FunctionName"))
		if strings.HasSuffix(arn, ":"+latest) {
			return "", invalid("We currently do not support adding policies for $LATEST.")
		}
		return arn, err
	}}
	layerPolicy = policy{kindLayerPermission, func(c *lambdaCall) (string, error) {
		o, err := c.layerVersion()
		if err != nil {
			return "", err
		}
		return o.ID, nil
	}}
)

// conditions gives the operator and key that each request field becomes.
var conditions = map[string][2]string{
	"SourceArn":             {"ArnLike", "AWS:SourceArn"},
	"SourceAccount":         {"StringEquals", "AWS:SourceAccount"},
	"PrincipalOrgID":        {"StringEquals", "aws:PrincipalOrgID"},
	"OrganizationId":        {"StringEquals", "aws:PrincipalOrgID"},
	"EventSourceToken":      {"StringEquals", "lambda:EventSourceToken"},
	"FunctionUrlAuthType":   {"StringEquals", "lambda:FunctionUrlAuthType"},
	"InvokedViaFunctionUrl": {"Bool", "lambda:InvokedViaFunctionUrl"},
}

var accountID = regexp.MustCompile(`^\d{12}$`)

func (c *lambdaCall) statement(arn string) (doc, error) {
	statement := doc{"Sid": c.body["StatementId"], "Effect": "Allow", "Action": c.body["Action"], "Resource": arn}
	switch principal := raw.Text(c.body, "Principal"); {
	case principal == "*":
		statement["Principal"] = principal
	case accountID.MatchString(principal):
		statement["Principal"] = doc{"AWS": "arn:" + c.partition() + ":iam::" + principal + ":root"}
	case strings.HasPrefix(principal, "arn:"):
		statement["Principal"] = doc{"AWS": principal}
	case strings.Contains(principal, "."):
		statement["Principal"] = doc{"Service": principal}
	default:
		return nil, invalid("The provided principal was invalid. Please check the principal and try again.")
	}
	condition := doc{}
	for field, test := range conditions {
		value := c.body[field]
		if _, ok := value.(bool); ok {
			value = string(encode(value))
		}
		if !raw.Blank(value) {
			condition[test[0]] = fill(raw.Child(condition, test[0]), doc{test[1]: value})
		}
	}
	if len(condition) > 0 {
		statement["Condition"] = condition
	}
	return statement, nil
}

// document returns the policy's text, and a revision that changes with it.
func document(statements []*sim.Object) (text, revision string) {
	encoded := encode(doc{"Version": "2012-10-17", "Id": "default", "Statement": dataOf(statements)})
	return string(encoded), uuid.NewSHA1(uuid.Nil, encoded).String()
}

func (p policy) add(c *lambdaCall) (doc, error) {
	arn, err := p.resource(c)
	if err != nil {
		return nil, err
	}
	id := raw.Text(c.body, "StatementId")
	if c.lambda.Get(p.kind, arn+"/"+id) != nil {
		return nil, conflict("The statement id (%s) provided already exists. Please provide a new statement id, or remove the existing statement.", id)
	}
	statements := c.lambda.List(p.kind, arn+"/")
	_, revision := document(statements)
	statement, err := c.statement(arn)
	if err := cmp.Or(c.settle("Permission", c.body, nil), err, c.checkRevision(revision)); err != nil {
		return nil, err
	}
	whole, revision := document(append(statements, &sim.Object{Data: statement}))
	if len(whole) > policyLimit {
		return nil, refuse("PolicyLengthExceededException", "The final policy size (%d) is bigger than the limit (%d).", len(whole), policyLimit)
	}
	c.lambda.Put(p.kind, arn+"/"+id, statement)
	return doc{"Statement": string(encode(statement)), "RevisionId": revision}, nil
}

func (p policy) get(c *lambdaCall) (doc, error) {
	arn, err := p.resource(c)
	if err != nil {
		return nil, err
	}
	statements := c.lambda.List(p.kind, arn+"/")
	if len(statements) == 0 {
		return nil, errNoResource
	}
	whole, revision := document(statements)
	return doc{"Policy": whole, "RevisionId": revision}, nil
}

func (p policy) remove(c *lambdaCall) (doc, error) {
	arn, err := p.resource(c)
	if err != nil {
		return nil, err
	}
	id := c.params.Get("StatementId")
	if c.lambda.Get(p.kind, arn+"/"+id) == nil {
		return nil, notFound("Statement %s is not found in resource policy.", id)
	}
	_, revision := document(c.lambda.List(p.kind, arn+"/"))
	if err := c.checkRevision(revision); err != nil {
		return nil, err
	}
	c.lambda.Delete(p.kind, arn+"/"+id)
	return nil, nil
}
