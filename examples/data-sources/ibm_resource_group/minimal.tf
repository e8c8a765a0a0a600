data "ibm_resource_group" "this" {
  is_default = true
}
