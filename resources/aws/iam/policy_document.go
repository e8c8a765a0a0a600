package iam

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var documentAttr = PolicyDocumentDataAttr

func writeDocument(_ context.Context, d *resource.Data) error {
	sources, sourcesErr := readDocuments(d, documentAttr.SourcePolicyDocuments)
	overrides, overridesErr := readDocuments(d, documentAttr.OverridePolicyDocuments)
	own, ownErr := configuredDocument(d.Object)
	if err := errors.Join(sourcesErr, overridesErr, ownErr); err != nil {
		return err
	}
	if err := checkSids(sources...); err != nil {
		return fmt.Errorf("source_policy_documents: %w", err)
	}
	if err := checkSids(own); err != nil {
		return fmt.Errorf("statement: %w", err)
	}
	merged := merge(slices.Concat(sources, []document{own}, overrides))
	minified, minifiedErr := json.Marshal(merged)
	indented, indentedErr := json.MarshalIndent(merged, "", "  ")
	d.SetString(documentAttr.MinifiedJson, string(minified))
	d.SetString(documentAttr.Json, string(indented))
	d.SetString("id", fmt.Sprint(crc32.ChecksumIEEE(indented)))
	return errors.Join(minifiedErr, indentedErr)
}

func readDocuments(d *resource.Data, argument string) ([]document, error) {
	texts := d.Strings(argument)
	documents := make([]document, len(texts))
	for i, text := range texts {
		if text == "" { // what a module passes for none
			continue
		}
		if err := json.Unmarshal([]byte(text), &documents[i]); err != nil {
			return nil, fmt.Errorf("%s[%d] is not a policy: %w", argument, i, err)
		}
	}
	return documents, nil
}

// composer turns blocks into statements.
type composer struct {
	variable string // some text that holds a policy variable
}

func configuredDocument(config *value.Object) (document, error) {
	var c composer
	own := document{Version: config.String(documentAttr.Version), ID: config.String(documentAttr.PolicyId)}
	for _, block := range config.Blocks(documentAttr.Statement) {
		own.Statements = append(own.Statements, statement{
			Sid:          block.String(documentAttr.StatementSid),
			Effect:       block.String(documentAttr.StatementEffect),
			Action:       unlessEmpty(descending(block.Strings(documentAttr.StatementActions))),
			NotAction:    unlessEmpty(descending(block.Strings(documentAttr.StatementNotActions))),
			Resource:     unlessEmpty(c.withVariables(descending(block.Strings(documentAttr.StatementResources)))),
			NotResource:  unlessEmpty(c.withVariables(descending(block.Strings(documentAttr.StatementNotResources)))),
			Principal:    c.principals(inSetOrder(block, documentAttr.StatementPrincipals)),
			NotPrincipal: c.principals(inSetOrder(block, documentAttr.StatementNotPrincipals)),
			Condition:    c.conditions(inSetOrder(block, documentAttr.StatementCondition)),
		})
	}
	if c.variable != "" && own.Version == "2008-10-17" {
		return own, fmt.Errorf(`%q holds a policy variable, which needs version = "2012-10-17"`, c.variable)
	}
	return own, nil
}

func unlessEmpty(items []string) *terms { return value.If(len(items) > 0, new(termsOf(items))) }

// withVariables gives policy variables IAM's own spelling, which Terraform would take for interpolation.
func (c *composer) withVariables(items []string) []string {
	for i, item := range items {
		if strings.Contains(item, "&{") {
			c.variable, items[i] = item, strings.ReplaceAll(item, "&{", "${")
		}
	}
	return items
}

func (c *composer) principals(blocks []*value.Object) principals {
	all := principals{}
	for _, block := range blocks {
		kind, identifiers := block.String(documentAttr.StatementPrincipalsType), termsOf(descending(c.withVariables(block.Strings(documentAttr.StatementPrincipalsIdentifiers))))
		if earlier, found := all[kind]; found {
			identifiers = earlier.then(identifiers)
		}
		all[kind] = identifiers
	}
	return all
}

func (c *composer) conditions(blocks []*value.Object) conditions {
	all := conditions{}
	for _, block := range blocks {
		all.add(block.String(documentAttr.StatementConditionTest), block.String(documentAttr.StatementConditionVariable), c.withVariables(block.Strings(documentAttr.StatementConditionValues)))
	}
	return all
}

var statementSchema = sync.OnceValue(func() value.Schema {
	return policyDocumentDataSchema()[documentAttr.Statement].Elem.(*schema.Resource).Schema
})

// inSetOrder orders blocks as SDKv2's sets do, by the text of their hash. The official provider joins the values of
// blocks that share a key in that order.
func inSetOrder(statement *value.Object, name string) []*value.Object {
	shape := statementSchema()[name].Elem.(*schema.Resource)
	blocks, hashes := statement.Blocks(name), map[*value.Object]string{}
	for _, block := range blocks {
		values := map[string]any{}
		for field, s := range shape.Schema {
			switch items := value.Slice[string](block.Get(field)); s.Type {
			case schema.TypeSet:
				values[field] = schema.NewSet(schema.HashSchema(s.Elem.(*schema.Schema)), untyped(items))
			case schema.TypeList:
				values[field] = untyped(items)
			default:
				values[field] = block.String(field)
			}
		}
		hashes[block] = fmt.Sprint(schema.HashResource(shape)(values))
	}
	slices.SortStableFunc(blocks, func(a, b *value.Object) int { return strings.Compare(hashes[a], hashes[b]) })
	return blocks
}

func untyped(items []string) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}
