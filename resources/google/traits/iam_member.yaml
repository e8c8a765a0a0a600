force_new: [role, member, condition]
# yaml-language-server: $schema=../../spec.schema.json
# One member of one role in a parent's IAM policy. A spec adds the parent's arguments, a lock on it, and its calls:
# create edits the policy with google.AddMember and checks the reply with google.ConfirmMember, delete edits it with
# google.RemoveMember, and read ends in google.FindMember.
fields:
  role:
    is: local
    doc: The role to grant, such as `roles/viewer` or `projects/PROJECT/roles/NAME`.
  member:
    is: local
    same: google.SameMember
    valid: google.ValidMember
    doc: Who gets it, such as `user:EMAIL`, `group:EMAIL`, `serviceAccount:EMAIL` or `allUsers`. The role's other members are left alone.
  condition:
    is: local
    doc: Limits when the grant applies. The same role and member under another condition are another grant.
    fields:
      title: A short name for the condition.
      description: What it is for.
      expression: The test, in Common Expression Language.
outputs:
  etag: The version of the whole policy when it was last read.
locals:
  principal: The member as IAM spells it.
parents:
  - of: google_service_account.member # a new account of the same address has none of the old one's roles
    equals: ${member}
rules:
  - status: [409, 412]
    within: 5m
    because: Someone else changed the policy between the read and the write, so both are made again.
    sample:
      code: ABORTED
      message: There were concurrent policy changes.
  - status: 400
    message: Service account .* does not exist
    when: google.NamesAnotherMember
    action: fail
    because: The policy already names that account, and IAM takes no change to it until that member is removed.
    sample: Service account gone@other.iam.gserviceaccount.com does not exist.
  - status: 400
    message: Service account .* does not exist
    when: google.MemberIsNew
    within: 3m
    because: A new service account is not visible everywhere at once.
    sample:
      test: TestGoogleNewAccountFlapsAndIsGrantedARole
  - status: 400
    message: Service account .* does not exist
    attempts: 5
    pauses: [250ms, 1s, 4s, 10s]
    because: This run did not make that account, so check the address.
    sample:
      test: TestGoogleGrantWaitsBrieflyForAnotherRunsAccount
