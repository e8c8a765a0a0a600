data "aws_arn" "this" {
  arn = "arn:aws:lambda:eu-west-1:111122223333:function:orders:live"
}
