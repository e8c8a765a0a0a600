package provider

var clouds = map[string]cloud{}
