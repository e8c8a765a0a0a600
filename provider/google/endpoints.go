package google

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const endpointSuffix = "_custom_endpoint"

// officialStems are all the official block's endpoint settings, less their suffix, so that any block can be pasted in.
const officialStems = `
	access_approval access_context_manager active_directory alloydb apigee apihub apikeys app_engine apphub
	artifact_registry assured_workloads backup_dr beyondcorp big_query biglake biglake_iceberg bigquery_analytics_hub
	bigquery_connection bigquery_data_transfer bigquery_datapolicy bigquery_datapolicyv2 bigquery_reservation bigtable
	billing billing_budgets binary_authorization blockchain_node_engine certificate_manager ces chronicle cloud_asset
	cloud_billing cloud_build cloud_functions cloud_identity cloud_ids cloud_quotas cloud_resource_manager cloud_run
	cloud_run_v2 cloud_scheduler cloud_security_compliance cloud_tasks cloudbuildv2 clouddeploy clouddomains cloudfunctions2
	colab composer compute contact_center_insights container container_analysis container_attached container_aws
	container_azure core_billing data_catalog data_fusion data_lineage data_loss_prevention data_pipeline
	database_migration_service dataflow dataform dataplex dataproc dataproc_gdc dataproc_metastore datastream
	deployment_manager developer_connect dialogflow dialogflow_cx discovery_engine dns document_ai document_ai_warehouse
	edgecontainer edgenetwork essential_contacts eventarc filestore firebase_app_check firebase_app_hosting
	firebase_data_connect firebase_remote_config firebaserules firestore gemini gke_backup gke_hub gke_hub2 gkeonprem
	healthcare hypercomputecluster iam iam2 iam3 iam_beta iam_credentials iam_workforce_pool iap identity_platform
	integration_connectors integrations kms logging looker lustre managed_kafka memcache memorystore migration_center
	ml_engine model_armor model_armor_global monitoring netapp network_connectivity network_connectivityv1
	network_management network_security network_services notebooks observability oracle_database org_policy os_config
	os_config_v2 os_login parallelstore parameter_manager parameter_manager_regional privateca privileged_access_manager
	public_ca pubsub pubsub_lite recaptcha_enterprise redis resource_manager resource_manager3 resource_manager_v3
	secret_manager secret_manager_regional secure_source_manager security_center security_center_management
	security_center_v2 securityposture service_directory service_management service_networking service_usage
	site_verification source_repo spanner sql storage storage_batch_operations storage_control storage_insights
	storage_transfer tags tags_location transcoder vector_search vertex_ai vmwareengine vpc_access workbench workflows
	workload_identity workstations`

func endpointStems() []string { return strings.Fields(officialStems) }

// irregularStems are for the APIs that have two settings.
var irregularStems = map[string][]string{
	"cloudresourcemanager/v1": {"resource_manager", "cloud_resource_manager"},
	"iam/v1":                  {"iam_beta", "iam"},
}

// stemsOf finds an API's settings by its name: "run/v2" has cloud_run_v2. One without a setting still has a variable.
func stemsOf(api string) []string {
	if stems := irregularStems[api]; stems != nil {
		return stems
	}
	service, version, _ := strings.Cut(api, "/")
	stems := endpointStems()
	for _, suffix := range []string{version, strings.TrimPrefix(version, "v"), ""} {
		for _, name := range []string{service, "cloud" + service, strings.TrimPrefix(service, "cloud")} {
			if i := slices.IndexFunc(stems, func(stem string) bool { return strings.ReplaceAll(stem, "_", "") == name+suffix }); i >= 0 {
				return stems[i : i+1]
			}
		}
	}
	return []string{service}
}

// customEndpoint returns "" if the API has none. A setting beats any variable.
func (c *cloud) customEndpoint(api string) (string, error) {
	stems := stemsOf(api)
	for _, stem := range stems {
		if name := stem + endpointSuffix; c.settings.Is(name) {
			return versioned(name, c.settings.String(name))
		}
	}
	for _, stem := range stems {
		variable := "GOOGLE_" + strings.ToUpper(stem+endpointSuffix)
		if endpoint := c.settings.Setting(stem+endpointSuffix, variable); endpoint != "" {
			return versioned(variable, endpoint)
		}
	}
	return "", nil
}

// validEndpoint asks for no version, which the URLs of some APIs that Steady never calls, such as Monitoring, lack.
func validEndpoint(endpoint string) error {
	if !regexp.MustCompile(`^https?://([^/\s]+/)+$`).MatchString(endpoint) {
		return errors.New("must be a URL that ends in a slash, such as https://example.com/v1/")
	}
	return nil
}

func versioned(name, endpoint string) (string, error) {
	if !regexp.MustCompile(`^https?://([^/\s]+/){2,}$`).MatchString(endpoint) {
		return "", fmt.Errorf("%s must be a URL that ends in the API's version and a slash, such as https://example.com/v1/", name)
	}
	return endpoint, nil
}

// basePath fits a custom endpoint to an SDK client. Most clients add the version themselves, and their own base has no path.
func basePath(custom, own string) string {
	if address, err := url.Parse(own); err == nil && address.Path != "/" {
		return custom
	}
	return custom[:strings.LastIndex(strings.TrimSuffix(custom, "/"), "/")+1]
}
