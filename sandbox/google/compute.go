package google

const (
	kindNetwork  = "compute/network"
	kindFirewall = "compute/firewall"
	computeURL   = "https://www.googleapis.com/compute/v1/"
)

func init() {
	behaviours["compute/v1 Networks"] = networks
}

var networks = behaviour{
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

func (w *world) seedDefaultAccount(project object) {
	email := text(project, "projectNumber") + "-compute@developer.gserviceaccount.com"
	account, id := w.newAccount(email), "projects/"+text(project, "projectId")+"/serviceAccounts/"+email
	assign(account, object{"name": id, "projectId": project["projectId"], "displayName": "Compute Engine default service account"})
	w.seed(kindAccount, id, account)
}
