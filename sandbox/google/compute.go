package google

import "terraform.local/steady/sandbox/raw"

const (
	kindNetwork  = "compute/network"
	kindFirewall = "compute/firewall"
	computeURL   = "https://www.googleapis.com/compute/v1/"
)

// computeCollections spares compiling routes for the hundreds that are not served.
var computeCollections = []string{"firewalls", "globalOperations", "networks", "projects"}

var computeProjects = &kind{calls: map[string]handler{"Get": func(r *request) (object, error) {
	return object{"kind": "compute#project", "name": r.projectID(), "id": r.projectNumber(), "selfLink": computeURL + r.name}, nil
}}}

var firewalls = &kind{name: kindFirewall, generic: []string{"Get", "List"}, calls: map[string]handler{"Delete": deleteInCompute}}

var networks = &kind{
	name: kindNetwork, generic: []string{"Get", "List"}, calls: map[string]handler{"Delete": deleteInCompute},
	deleting: func(r *request, _ object) error {
		if rules := r.under(kindFirewall, "projects/"+r.projectID()+"/"); len(rules) > 0 {
			return invalid("The network resource '%s' is already being used by '%s'", r.name, text(rules[0], "selfLink")).
				because("resourceInUseByAnotherResource")
		}
		return nil
	},
}

func (w *world) seedDefaultNetwork(project string) {
	global := "projects/" + project + "/global/"
	network := global + "networks/default"
	w.seed(kindNetwork, network, object{"kind": "compute#network", "name": "default", "selfLink": computeURL + network, "autoCreateSubnetworks": true})
	for _, traffic := range []string{"icmp", "internal", "rdp", "ssh"} {
		id := global + "firewalls/default-allow-" + traffic
		w.seed(kindFirewall, id, object{"kind": "compute#firewall", "name": lastSegment(id), "selfLink": computeURL + id, "network": computeURL + network})
	}
}

// deleteInCompute runs as an operation of Compute's own shape, which is not google.longrunning's.
func deleteInCompute(r *request) (object, error) {
	o, err := read(r)
	if err == nil && r.kind.deleting != nil {
		err = r.kind.deleting(r, o)
	}
	if err != nil {
		return nil, err
	}
	name := "projects/" + r.projectID() + "/global/operations/operation-" + decimal(r.next())
	op := object{"kind": "compute#operation", "name": lastSegment(name), "selfLink": computeURL + name,
		"operationType": "delete", "targetLink": computeURL + r.name, "status": "RUNNING"}
	id, injected := r.api.id()+" "+name, r.injectedEnd()
	r.save(kindOperation, id, op)
	r.store.After(r.timing().Operation, func() {
		done := raw.Clone(op)
		done["status"] = "DONE"
		if injected == nil {
			r.remove(r.kind.name, r.name)
		} else {
			f := asFailure(injected)
			assign(done, object{"httpErrorStatusCode": float64(f.status), "error.errors": []any{object{"code": f.code.String(), "message": f.message}}})
		}
		r.save(kindOperation, id, done)
	})
	return op, nil
}
