resource "aws_ecr_repository" "app" {
  name = var.name
}

resource "aws_ecr_lifecycle_policy" "this" {
  repository = aws_ecr_repository.app.name
  region     = var.aws_region
  policy = jsonencode({
    rules = [{
      rulePriority = 1
      action       = { type = "expire" }
      selection    = { tagStatus = "tagged", tagPrefixList = ["test", "dev"], countType = "imageCountMoreThan", countNumber = 5 }
    }]
  })
}
