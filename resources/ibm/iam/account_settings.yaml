# yaml-language-server: $schema=../../spec.schema.json
data_source: ibm_iam_account_settings
doc: The id and the identity settings of the account that the provider is signed in to.
sdk: ibm/iamidentityv1
id: ${account_id}
fields:
  include_history:
    is: local
    default: false
    doc: Whether to fill `history`.
  resolve_user_mfa:
    is: local
    default: false
    doc: Whether `user_mfa` also gives names and addresses.
outputs:
  account_id:
    default: ${provider.account_id}
    doc: Id of the account.
  entity_tag: Version of the settings.
  mfa: The multi-factor authentication that users need.
  allowed_ip_addresses: The addresses from which tokens can be had.
  restrict_create_service_id: Whether making a service id needs a role.
  restrict_create_platform_apikey: Whether making an API key needs a role.
  restrict_user_list_visibility: Whether users see only some other users.
  max_sessions_per_identity: How many sessions one identity may have.
  session_expiration_in_seconds: How long a session lasts.
  session_invalidation_in_seconds: How long a session may be idle.
  system_access_token_expiration_in_seconds: How long an access token lasts.
  system_refresh_token_expiration_in_seconds: How long a refresh token lasts.
  user_mfa:
    doc: Users with a multi-factor setting of their own.
    outputs:
      iam_id: The user's IAM id.
      mfa: What the user needs.
      name: The user's full name.
      user_name: The name that the user signs in with.
      email: The user's address.
      description: A note on the exception.
  restrict_user_domains:
    doc: Who may be invited, for each realm.
    outputs:
      realm_id: The realm.
      restrict_invitation: Whether invitations are limited to the patterns.
      invitation_email_allow_patterns: Patterns of the allowed addresses.
  history:
    doc: Changes to the settings.
    outputs:
      timestamp: When it was made.
      iam_id: Who made it.
      iam_id_account: Their account.
      action: What they did.
      params: The action's parameters.
      message: A summary.
read:
  call: GetAccountSettings
  with:
    IncludeHistory: ${include_history}
    ResolveUserMfa: ${resolve_user_mfa}
