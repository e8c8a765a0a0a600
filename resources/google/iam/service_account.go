package iam

import (
	"context"
	"net/http"
	"strings"

	"google.golang.org/api/iam/v1"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources/google/traits"
)

// nameAccount works out a new account's address, so that grants can use it as a for_each key.
func nameAccount(_ context.Context, d *resource.Data) error {
	if !d.Creating() || !d.Known(ServiceAccountAttr.AccountId, ServiceAccountAttr.Project) || !d.Is(ServiceAccountAttr.Project) {
		return nil
	}
	host := d.String(ServiceAccountAttr.Project)
	if domain, project, scoped := strings.Cut(host, ":"); scoped {
		host = project + "." + domain
	}
	d.SetString(ServiceAccountAttr.Email, d.String(ServiceAccountAttr.AccountId)+"@"+host+".iam.gserviceaccount.com")
	return nil
}

func createOrTakeOver(_ context.Context, d *resource.Data, call *iam.ProjectsServiceAccountsCreateCall) (*iam.ServiceAccount, error) {
	traits.NoteNewAccount(d.String(ServiceAccountAttr.Email))
	account, err := call.Do()
	if f := d.Fault(err); f != nil && f.Status == http.StatusConflict && d.Bool(ServiceAccountAttr.CreateIgnoreAlreadyExists) {
		d.Set(ServiceAccountAttr.TakenOver, value.From(true))
		return &iam.ServiceAccount{Email: d.String(ServiceAccountAttr.Email)}, nil // the read that follows fills in the rest
	}
	return account, err
}

func readAccountID(_ context.Context, d *resource.Data, account *iam.ServiceAccount) error {
	id, _, _ := strings.Cut(account.Email, "@")
	d.SetString(ServiceAccountAttr.AccountId, id)
	return nil
}

// justWritten holds for the reads that follow a write which took effect.
func justWritten(_ context.Context, d *resource.Data, _ *fault.Fault) bool {
	return !d.Refreshing() && d.Is(ServiceAccountAttr.UniqueId)
}
