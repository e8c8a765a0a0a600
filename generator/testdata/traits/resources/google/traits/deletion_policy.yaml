fields:
  deletion_policy:
    is: local
    default: ${coalesce(provider.deletion_policy, "DELETE")}
    valid: one_of("DELETE", "PREVENT", "ABANDON")
    doc: What a destroy does. `DELETE` deletes the object, `PREVENT` fails, and `ABANDON` forgets it and leaves it in the cloud. The provider's `deletion_policy` replaces the default.
keep: deletion_policy == "ABANDON"
delete:
  - when: deletion_policy == "PREVENT"
    fail: Its deletion_policy is PREVENT. To destroy it, first apply deletion_policy = "DELETE".
