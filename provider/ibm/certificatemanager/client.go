// Package certificatemanager is a client for IBM Cloud Certificate Manager, in the shape of IBM's own SDKs, which have none.
package certificatemanager

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/IBM/go-sdk-core/v5/core"
)

// CertificateManager calls one region's service.
type CertificateManager struct {
	Service *core.BaseService
}

// CertificateManagerOptions say where the service is and how to sign in.
type CertificateManagerOptions struct {
	URL           string
	Authenticator core.Authenticator
}

// NewCertificateManager makes no call.
func NewCertificateManager(options *CertificateManagerOptions) (*CertificateManager, error) {
	service, err := core.NewBaseService(&core.ServiceOptions{URL: options.URL, Authenticator: options.Authenticator})
	if err != nil {
		return nil, err
	}
	return &CertificateManager{service}, nil
}

// OrderCertificateWithContext starts an order. The certificate is pending until it ends.
func (c *CertificateManager) OrderCertificateWithContext(ctx context.Context, options *OrderCertificateOptions) (*Certificate, *core.DetailedResponse, error) {
	ordered, response, err := fetch[Certificate](ctx, c, call{http.MethodPost, "/api/v1/{crn}/certificates/order", options.InstanceID, options, nil})
	if err == nil && ordered.ID == nil {
		err = fmt.Errorf("the reply names no certificate: %w", io.ErrUnexpectedEOF)
	}
	return ordered, response, err
}

// GetCertificateMetadataWithContext returns all but the certificate's own text and key.
func (c *CertificateManager) GetCertificateMetadataWithContext(ctx context.Context, options *GetCertificateMetadataOptions) (*Certificate, *core.DetailedResponse, error) {
	return fetch[Certificate](ctx, c, call{http.MethodGet, "/api/v1/certificate/{crn}/metadata", options.ID, options, nil})
}

// UpdateCertificateMetadataWithContext changes the name or the description.
func (c *CertificateManager) UpdateCertificateMetadataWithContext(ctx context.Context, options *UpdateCertificateMetadataOptions) (*core.DetailedResponse, error) {
	return c.send(ctx, call{http.MethodPost, "/api/v3/certificate/{crn}", options.ID, options, nil}, nil)
}

// UpdateOrderPolicyWithContext switches automatic renewal on or off.
func (c *CertificateManager) UpdateOrderPolicyWithContext(ctx context.Context, options *UpdateOrderPolicyOptions) (*core.DetailedResponse, error) {
	return c.send(ctx, call{http.MethodPut, "/api/v1/certificate/{crn}/order/policy", options.ID, options, nil}, nil)
}

// RenewCertificateWithContext starts another order for an issued certificate.
func (c *CertificateManager) RenewCertificateWithContext(ctx context.Context, options *RenewCertificateOptions) (*Certificate, *core.DetailedResponse, error) {
	return fetch[Certificate](ctx, c, call{http.MethodPost, "/api/v1/certificate/{crn}/renew", options.ID, options, nil})
}

// DeleteCertificateWithContext removes a certificate in any state.
func (c *CertificateManager) DeleteCertificateWithContext(ctx context.Context, options *DeleteCertificateOptions) (*core.DetailedResponse, error) {
	return c.send(ctx, call{http.MethodDelete, "/api/v2/certificate/{crn}", options.ID, options, nil}, nil)
}

const pageSize = 200

// ListCertificatesWithContext returns one page of an instance's certificates.
func (c *CertificateManager) ListCertificatesWithContext(ctx context.Context, options *ListCertificatesOptions) (*CertificateList, *core.DetailedResponse, error) {
	query := map[string]string{"page_size": strconv.Itoa(pageSize)}
	if page := options.Page; page != nil {
		query["page_number"], query["start_from_document_id"], query["start_from_orderby_value"] = "1", page.DocumentID, page.OrderByValue
	}
	return fetch[CertificateList](ctx, c, call{http.MethodGet, "/api/v3/{crn}/certificates", options.InstanceID, options, query})
}

type call struct {
	method, path string
	crn          *string
	options      any // validated, and the body of a POST or PUT
	query        map[string]string
}

func fetch[T any](ctx context.Context, c *CertificateManager, request call) (*T, *core.DetailedResponse, error) {
	result := new(T)
	response, err := c.send(ctx, request, result)
	return result, response, err
}

func (c *CertificateManager) send(ctx context.Context, request call, result any) (*core.DetailedResponse, error) {
	if err := core.ValidateStruct(request.options, "options"); err != nil {
		return nil, err
	}
	builder := core.NewRequestBuilder(request.method).WithContext(ctx).AddHeader("Accept", "application/json")
	if _, err := builder.ResolveRequestURL(c.Service.GetServiceURL(), request.path, map[string]string{"crn": *request.crn}); err != nil {
		return nil, err
	}
	for name, value := range request.query {
		builder.AddQuery(name, value)
	}
	if request.method == http.MethodPost || request.method == http.MethodPut {
		if _, err := builder.AddHeader("Content-Type", "application/json").SetBodyContentJSON(request.options); err != nil {
			return nil, err
		}
	}
	built, err := builder.Build()
	if err != nil {
		return nil, err
	}
	response, err := c.Service.Request(built, result)
	if err != nil { // the core library shows the HTTP reply only through this wrapping
		return response, core.SDKErrorf(err, "", "", core.NewProblemComponent("certificatemanager", ""))
	}
	return response, nil
}
