package resource

// ConfirmOwner is for a cloud's CheckOwner. It says that state which does not record a provider setting, such as the
// account, shows in another way that the object was made under the present one. "Not found" is then believed.
func (d *Data) ConfirmOwner() { d.owner[AccountVariable] = d.InRole(AccountVariable) }

// AccountVariable is the provider variable that RoleOwner records.
const AccountVariable = "account_id"
