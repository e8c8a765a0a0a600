package engine

import (
	"cmp"
	"maps"
	"slices"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/session"
	"terraform.local/steady/provider/value"
)

// Key implements resource.Engine.
func (op *operation) Key(d *resource.Data) session.Key { return op.of(d).idKey() }

// idKey names the object by its id and by what an id may leave out, such as its region. It is empty until the id is known.
func (o *object) idKey() session.Key {
	r := o.Resource
	names := slices.Concat(r.ID.Names(), value.First(r.ImportIDs).Names())
	for _, argument := range r.Inherited {
		if o.Schema[argument.Name].ForceNew {
			names = append(names, argument.Name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return o.Schema[value.RootName(name)] == nil })
	id := cmp.Or(o.Format(r.ID).String(), o.ID())
	return value.If(id != "", keyOf(o, id, names))
}

// argumentsKey names the object by its required and replacing arguments, for when the cloud chooses the id.
func (o *object) argumentsKey() session.Key {
	return keyOf(o, "", slices.DeleteFunc(slices.Sorted(maps.Keys(o.Schema)), func(name string) bool {
		return !o.Schema[name].ForceNew && !o.Schema[name].Required
	}))
}

func keyOf(o *object, id string, names []string) session.Key {
	parts := []string{o.Resource.Type, id}
	for _, name := range names {
		parts = append(parts, o.String(name))
	}
	return session.NewKey(parts)
}

func (o *object) keys() []session.Key {
	return slices.DeleteFunc([]session.Key{o.idKey(), o.argumentsKey()}, func(key session.Key) bool { return key == "" })
}

// claim tells the run that this operation created the object.
func (o *object) claim() { o.Session.Registry.Claim(o.idKey(), &o.Member) }

// replacesOwn reports whether this run has deleted an object of the name that this one will have.
func (o *object) replacesOwn() bool {
	return slices.ContainsFunc(o.keys(), o.Session.Registry.Deleted.Find)
}

func (o *object) noteRefreshed() { o.Session.Registry.Refreshed.Put(o.idKey(), true) }

// wasRefreshed is false in the plan that Terraform makes again during an apply, and under -refresh=false.
func (o *object) wasRefreshed() bool {
	return !o.Creating() && o.Session.Registry.Refreshed.Find(o.prior().idKey())
}
