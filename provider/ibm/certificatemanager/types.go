package certificatemanager

// OrderCertificateOptions describe a new certificate.
type OrderCertificateOptions struct {
	InstanceID             *string  `json:"-" validate:"required,ne="`
	Name                   *string  `json:"name" validate:"required"`
	Description            *string  `json:"description,omitempty"`
	Domains                []string `json:"domains" validate:"required"`
	DomainValidationMethod *string  `json:"domain_validation_method,omitempty"`
	DNSProviderInstanceCRN *string  `json:"dns_provider_instance_crn,omitempty"`
	KeyAlgorithm           *string  `json:"key_algorithm,omitempty"`
	AutoRenewEnabled       *bool    `json:"auto_renew_enabled,omitempty"`
}

// GetCertificateMetadataOptions name a certificate by its CRN.
type GetCertificateMetadataOptions struct {
	ID *string `json:"-" validate:"required,ne="`
}

// UpdateCertificateMetadataOptions leave what is nil unchanged.
type UpdateCertificateMetadataOptions struct {
	ID          *string `json:"-" validate:"required,ne="`
	Name        *string `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
}

// UpdateOrderPolicyOptions say whether IBM renews a certificate by itself.
type UpdateOrderPolicyOptions struct {
	ID               *string `json:"-" validate:"required,ne="`
	AutoRenewEnabled *bool   `json:"auto_renew_enabled" validate:"required"`
}

// RenewCertificateOptions say whether the renewal gets a new private key.
type RenewCertificateOptions struct {
	ID         *string `json:"-" validate:"required,ne="`
	RotateKeys *bool   `json:"rotate_keys,omitempty"`
}

// DeleteCertificateOptions name a certificate by its CRN.
type DeleteCertificateOptions struct {
	ID *string `json:"-" validate:"required,ne="`
}

// ListCertificatesOptions ask for the first page, or for the one that an earlier reply points to.
type ListCertificatesOptions struct {
	InstanceID *string `json:"-" validate:"required,ne="`
	Page       *Page   `json:"-"`
}

// CertificateList is one page of certificates.
type CertificateList struct {
	Certificates []Certificate `json:"certificates"`
	NextPage     *Page         `json:"nextPageInfo"`
}

// Page is where a page starts.
type Page struct {
	DocumentID   string `json:"startWithDocId"`
	OrderByValue string `json:"startWithOrderByValue"`
}

// Certificate is a certificate's metadata. Times are in milliseconds since 1970.
type Certificate struct {
	ID           *string       `json:"_id"`
	Name         *string       `json:"name"`
	Description  *string       `json:"description"`
	Domains      []string      `json:"domains"`
	Status       *string       `json:"status"`
	Issuer       *string       `json:"issuer"`
	BeginsOn     *int64        `json:"begins_on"`
	ExpiresOn    *int64        `json:"expires_on"`
	Algorithm    *string       `json:"algorithm"`
	KeyAlgorithm *string       `json:"key_algorithm"`
	Imported     *bool         `json:"imported"`
	HasPrevious  *bool         `json:"has_previous"`
	OrderPolicy  *OrderPolicy  `json:"order_policy"`
	IssuanceInfo *IssuanceInfo `json:"issuance_info"`
}

// OrderPolicy says whether IBM renews the certificate by itself.
type OrderPolicy struct {
	AutoRenewEnabled *bool `json:"auto_renew_enabled"`
}

// IssuanceInfo is how the latest order went.
type IssuanceInfo struct {
	Status         *string `json:"status,omitempty"`
	Code           *string `json:"code,omitempty"`
	AdditionalInfo *string `json:"additional_info,omitempty"`
	OrderedOn      *int64  `json:"ordered_on,omitempty"`
}
