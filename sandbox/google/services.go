package google

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

const (
	kindService = "serviceusage/service"
	domain      = ".googleapis.com"
)

func init() {
	behaviours["serviceusage/v1 Services"] = services
}

// The lists of services leave out the domain.
var (
	servicesOfNewProject = []string{"bigquery", "cloudapis", "cloudtrace", "datastore", "logging", "monitoring",
		"servicemanagement", "serviceusage", "sql-component", "storage", "storage-api", "storage-component"}
	servicesOfReadyProject = append([]string{"artifactregistry", "cloudbilling", "cloudbuild", "cloudfunctions", "cloudkms",
		"cloudresourcemanager", "compute", "containerregistry", "eventarc", "iam", "iamcredentials", "oslogin", "pubsub", "run",
		"secretmanager", "source", "sts"}, servicesOfNewProject...)
	servicesNeedingBilling = []string{"artifactregistry", "cloudbuild", "compute", "container", "containerregistry", "run"}
	dependencies           = map[string][]string{
		"cloudfunctions": {"logging", "pubsub", "source", "storage-api", "storage-component"},
		"compute":        {"oslogin"},
		"eventarc":       {"pubsub"},
		"iam":            {"iamcredentials"},
	}
	serviceForm = regexp.MustCompile(`^[a-z0-9-]+\.googleapis\.com$`)
)

var services = behaviour{calls: map[string]handler{
	"Get": func(r *request) (object, error) {
		service := lastSegment(r.name)
		if err := checkServices(service); err != nil {
			return nil, err
		}
		if o := r.find(kindService, r.name); o != nil {
			return o, nil
		}
		return describeService(r.project, service, "DISABLED"), nil
	},
	"List":        listServices,
	"Enable":      func(r *request) (object, error) { return enableServices(r, lastSegment(r.name)) },
	"BatchEnable": func(r *request) (object, error) { return enableServices(r, listOf[string](r.body, "serviceIds")...) },
	"Disable":     disableService,
}}

func serviceID(project, short string) string {
	return "projects/" + project + "/services/" + short + domain
}

func shortName(service string) string { return strings.TrimSuffix(service, domain) }

func describeService(project object, service, state string) object {
	parent := "projects/" + text(project, "projectNumber")
	return object{"name": parent + "/services/" + service, "parent": parent, "state": state, "config": object{"name": service}}
}

// enabledService makes what comes with a service, and describes it.
func (w *world) enabledService(project object, short string) object {
	if short == "compute" {
		w.seedDefaultNetwork(text(project, "projectId"))
		w.seedDefaultAccount(project)
	}
	return describeService(project, short+domain, "ENABLED")
}

// checkServices accepts every service that has a Go client, and the few without one that projects enable.
func checkServices(names ...string) error {
	dir, err := moduleDir()
	if err != nil {
		return err
	}
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if !serviceForm.MatchString(name) {
			return false
		}
		_, err := os.Stat(filepath.Join(dir, shortName(name)))
		return err == nil || slices.Contains(servicesOfReadyProject, shortName(name))
	})
	if len(unknown) > 0 {
		return denied("Not found or permission denied for service(s): %s.", strings.Join(unknown, ","))
	}
	return nil
}

// requireService refuses until a service is enabled and that has propagated. The projects that a tenant starts with
// can also use every service that they do not list, so that a new API needs no setting.
func (w *world) requireService(project object, short string) error {
	id, number := serviceID(text(project, "projectId"), short), text(project, "projectNumber")
	ready := project["projectId"] == ProjectID || project["projectId"] == OtherProjectID
	if ready && !slices.Contains(servicesOfReadyProject, short) || w.find(kindService, id) != nil && w.propagated(id) {
		return nil
	}
	f := denied("%s has not been used in project %s before or it is disabled. "+
		"If you enabled this API recently, wait a few minutes for the action to propagate to our systems and retry.", short+domain, number)
	f.metadata = object{"service": short + domain, "consumer": "projects/" + number}
	return f.because("SERVICE_DISABLED")
}

func listServices(r *request) (object, error) {
	var found []object
	filter := r.query.Get("filter")
	if !slices.Contains([]string{"", "state:ENABLED", "state:DISABLED"}, filter) {
		return nil, invalid("Invalid filter: %s", filter)
	}
	if filter != "state:DISABLED" {
		found = r.under(kindService, r.name+"/")
	}
	for _, short := range servicesOfReadyProject {
		if filter != "state:ENABLED" && r.find(kindService, serviceID(r.projectID(), short)) == nil {
			found = append(found, describeService(r.project, short+domain, "DISABLED"))
		}
	}
	return r.page(found, 50)
}

func enableServices(r *request, names ...string) (object, error) {
	if len(names) == 0 || len(names) > 20 {
		return nil, invalid("A batch must name 1 to 20 services, and this one names %d.", len(names))
	}
	if err := checkServices(names...); err != nil {
		return nil, err
	}
	var absent []string
	var enabled []any
	for _, name := range names {
		short := shortName(name)
		enabled = append(enabled, describeService(r.project, name, "ENABLED"))
		if r.find(kindService, serviceID(r.projectID(), short)) != nil {
			continue
		}
		if slices.Contains(servicesNeedingBilling, short) && !r.billed(r.project) {
			return nil, unmet("Billing account for project '%s' is not found. Billing must be enabled for activation of service(s) '%s' to proceed.",
				r.projectNumber(), name).because("UREQ_PROJECT_BILLING_NOT_FOUND")
		}
		absent = append(absent, short)
	}
	response := typed("google.api.serviceusage.v1.BatchEnableServicesResponse", object{"services": enabled})
	if r.method.verb == "Enable" {
		response = typed("google.api.serviceusage.v1.EnableServiceResponse", object{"service": enabled[0]})
	}
	return r.switchServices(absent, response, func(short string) {
		r.enable(short, r.save)
		for _, needed := range dependencies[short] {
			r.enable(needed, r.seed)
		}
	})
}

func (r *request) enable(short string, store func(kind, id string, o object)) {
	if id := serviceID(r.projectID(), short); r.find(kindService, id) == nil {
		store(kindService, id, r.enabledService(r.project, short))
		r.propagate(id)
	}
}

func disableService(r *request) (object, error) {
	name := lastSegment(r.name)
	if err := checkServices(name); err != nil {
		return nil, err
	}
	if r.find(kindService, r.name) == nil {
		return nil, unmet("Service %s is not currently enabled.", name)
	}
	going := []string{shortName(name)}
	for dependent, needs := range dependencies {
		if slices.Contains(needs, going[0]) && r.find(kindService, serviceID(r.projectID(), dependent)) != nil {
			if !flag(r.body, "disableDependentServices") {
				return nil, unmet("The service %s is depended on by the following active service(s): %s; "+
					"Please specify disable_dependent_services=true if you want to proceed with disabling all services.", name, dependent+domain)
			}
			going = append(going, dependent)
		}
	}
	response := typed("google.api.serviceusage.v1.DisableServiceResponse", object{"service": describeService(r.project, name, "DISABLED")})
	return r.switchServices(going, response, func(short string) { r.store.Delete(kindService, serviceID(r.projectID(), short)) })
}

// switchServices starts an operation that applies a change to every service or to none.
func (r *request) switchServices(shorts []string, response object, apply func(short string)) (object, error) {
	for _, short := range shorts {
		if r.busy[serviceID(r.projectID(), short)] {
			return nil, unmet("Another activation or deactivation is in progress for the following service(s): %s", short+domain)
		}
	}
	fault := r.call.Outcome(sim.Operation)
	if len(shorts) == 0 && fault == nil {
		return object{"name": "operations/noop.DONE_OPERATION", "done": true, "response": response}, nil
	}
	mark := func(busy bool) {
		for _, short := range shorts {
			r.busy[serviceID(r.projectID(), short)] = busy
		}
	}
	mark(true)
	return r.operate(object{"name": "operations/acat.p2-" + r.projectNumber() + "-" + decimal(r.next())}, work{
		takes: r.timing().Operation, fault: fault,
		finish: func() (object, error) {
			mark(false)
			for _, short := range shorts {
				apply(short)
			}
			return response, nil
		},
		failed: func(*failure) { mark(false) },
	}), nil
}
