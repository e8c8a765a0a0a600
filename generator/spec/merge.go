package spec

import (
	"reflect"
)

// merge adds a trait to a spec, and changes nothing that the trait shares with other specs.
func merge(spec, trait reflect.Value) {
	switch {
	case trait.IsZero():
	case spec.IsZero():
		spec.Set(trait)
	case spec.Type() == reflect.TypeFor[Text](), spec.Type() == reflect.TypeFor[Pos]():
	case spec.Kind() == reflect.Pointer:
		own := reflect.New(spec.Type().Elem())
		own.Elem().Set(spec.Elem())
		merge(own.Elem(), trait.Elem())
		spec.Set(own)
	case spec.Kind() == reflect.Struct:
		for i := range spec.NumField() {
			merge(spec.Field(i), trait.Field(i))
		}
	case IsMap(spec.Type()):
		mergeEntries(spec, trait)
	case spec.Kind() == reflect.Slice:
		spec.Set(reflect.AppendSlice(cloned(spec), trait))
	}
}

func mergeEntries(spec, trait reflect.Value) {
	spec.Set(cloned(spec))
	key := func(entry reflect.Value) string { return entry.Field(0).Interface().(Text).Value }
	for _, entry := range trait.Seq2() {
		i := 0
		for i < spec.Len() && key(spec.Index(i)) != key(entry) {
			i++
		}
		if i < spec.Len() {
			merge(spec.Index(i).Field(1), entry.Field(1))
		} else {
			spec.Set(reflect.Append(spec, entry))
		}
	}
}

func cloned(slice reflect.Value) reflect.Value {
	return reflect.AppendSlice(reflect.MakeSlice(slice.Type(), 0, slice.Len()), slice)
}
