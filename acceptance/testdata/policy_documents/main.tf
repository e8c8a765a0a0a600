data "aws_iam_policy_document" "empty" {}

data "aws_iam_policy_document" "forms" {
  policy_id = "forms <é> & more"
  statement {}
  statement {
    sid           = "Lists"
    effect        = "Deny"
    actions       = ["s3:Get*", "ec2:Describe*", "s3:List*"]
    not_actions   = ["iam:*"]
    resources     = ["arn:aws:s3:::b/&{aws:username}", "arn:aws:s3:::b/%", "arn:aws:s3:::a"]
    not_resources = []
  }
  statement {
    actions   = [""]
    resources = ["", "*"]
  }
  statement {
    principals {
      type        = "*"
      identifiers = ["*"]
    }
    not_principals {
      type        = "AWS"
      identifiers = ["*"]
    }
  }
  statement {
    principals {
      type        = "AWS"
      identifiers = []
    }
    condition {
      test     = "StringLike"
      variable = "s3:prefix"
      values   = ["", "home/", "home/&{aws:username}/"]
    }
    condition {
      test     = "StringLike"
      variable = "s3:delimiter"
      values   = [""]
    }
    condition {
      test     = "Null"
      variable = "aws:TagKeys"
      values   = []
    }
  }
}

data "aws_iam_policy_document" "shared_keys" {
  statement {
    dynamic "principals" {
      for_each = range(9)
      content {
        type        = principals.value % 4 == 0 ? "Service" : "AWS"
        identifiers = [for i in range(principals.value % 3 + 1) : "p${principals.value}-${i}"]
      }
    }
    dynamic "condition" {
      for_each = range(9)
      content {
        test     = "StringEquals"
        variable = "key${condition.value % 2}"
        values   = concat([for i in range(condition.value % 3 + 1) : "v${condition.value}-${i}"], condition.value > 5 ? [""] : [])
      }
    }
  }
}

data "aws_iam_policy_document" "merged" {
  version   = "2008-10-17"
  policy_id = "own"
  source_policy_documents = [
    jsonencode({
      Version = "2012-10-17"
      Id      = "source"
      Statement = [
        { Sid = "Replaced", Effect = "Allow", Action = "a:A" },
        { Sid = "Overridden", Effect = "Allow", Action = "b:B" },
        { Effect = "Allow", Action = ["a:A"], Resource = ["a", "c", "b"], NotResource = [], NotAction = null, Principal = "*" },
        { Principal = { AWS = ["1", "3", "2"], Service = ["one"], Federated = "lone" }, NotPrincipal = { "*" = ["*"] } },
        { Principal = {}, Condition = { Empty = {} }, Resource = "&{kept}" },
        { Condition = { Bool = { a = true }, StringEquals = { b = ["one"], c = ["z", "a"], d = [] } } },
      ]
    }),
    "",
    "{}",
    data.aws_iam_policy_document.shared_keys.json,
  ]
  statement {
    sid     = "Replaced"
    actions = ["own:A"]
  }
  statement {
    sid     = "New"
    actions = ["own:B"]
  }
  override_policy_documents = [
    jsonencode({ Statement = [{ Sid = "Overridden", Effect = "Deny", Action = "first" }, { Action = "added" }] }),
    "",
    jsonencode({ Id = "override", Statement = [{ Sid = "Overridden", Action = "second" }, { Sid = "Last", Action = "x" }, { Sid = "Last", Action = "y" }] }),
  ]
}

output "documents" {
  value = {
    for name, document in {
      empty       = data.aws_iam_policy_document.empty
      forms       = data.aws_iam_policy_document.forms
      shared_keys = data.aws_iam_policy_document.shared_keys
      merged      = data.aws_iam_policy_document.merged
    } : name => [document.id, document.json, document.minified_json]
  }
}
