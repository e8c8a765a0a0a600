package aws

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const kindRecordSet = "route53/record-set"

var routingPolicies = []string{"CidrRoutingConfig", "Failover", "GeoLocation", "GeoProximityLocation", "MultiValueAnswer", "Region", "Weight"}

// recordSetID sorts as Route 53 lists.
func recordSetID(zone *sim.Object, set doc) string {
	return zone.ID + "/" + dnsOrder(dnsName(raw.Text(set, "Name"))) + " " + raw.Text(set, "Type") + " " + raw.Text(set, "SetIdentifier")
}

// recordSets returns a zone's, oldest first.
func (c *call) recordSets(zone *sim.Object) []*sim.Object {
	return c.served.List(kindRecordSet, zone.ID+"/")
}

// comesWithZone holds for the NS and SOA records of the zone's own name.
func comesWithZone(zone *sim.Object, set doc) bool {
	return set["Name"] == zone.Data["Name"] && (set["Type"] == "NS" || set["Type"] == "SOA")
}

func (c *call) putRecordSet(zone *sim.Object, set doc) {
	c.served.Put(kindRecordSet, recordSetID(zone, set), set).Hidden = comesWithZone(zone, set)
}

func (c *call) startRecordSet(zone *sim.Object, kind, ttl string, values ...string) {
	var records []any
	for _, value := range values {
		records = append(records, doc{"Value": value})
	}
	c.putRecordSet(zone, doc{"Name": zone.Data["Name"], "Type": kind, "TTL": ttl, "ResourceRecords": doc{"ResourceRecord": records}})
}

func recordValues(set doc) (values []string) {
	for _, record := range children(set, "ResourceRecords", "ResourceRecord") {
		values = append(values, raw.Text(record, "Value"))
	}
	slices.Sort(values)
	return values
}

// sameRecordSet ignores the order of the values.
func sameRecordSet(a, b doc) bool {
	without := doc{"ResourceRecords": nil}
	return slices.Equal(recordValues(a), recordValues(b)) && asXML("", raw.Merged(a, without)) == asXML("", raw.Merged(b, without))
}

// resolves reports whether one of the tenant's public zones has a CNAME record.
func (c *call) resolves(name, value string) bool {
	return slices.ContainsFunc(c.served.List(kindZone, ""), func(zone *sim.Object) bool {
		set := c.served.Get(kindRecordSet, recordSetID(zone, doc{"Name": name, "Type": "CNAME"}))
		return set != nil && !isPrivate(zone) && dnsName(strings.Join(recordValues(set.Data), "")) == value
	})
}

func listRecordSets(c *call, zone *sim.Object) (doc, error) {
	start := doc{"Name": c.sent["StartRecordName"], "Type": c.sent["StartRecordType"], "SetIdentifier": c.sent["StartRecordIdentifier"]}
	sets := slices.DeleteFunc(sim.Visible(c.Request, c.recordSets(zone)), func(set *sim.Object) bool { return set.ID < recordSetID(zone, start) })
	slices.SortFunc(sets, func(a, b *sim.Object) int { return cmp.Compare(a.ID, b.ID) })
	limit, _ := strconv.Atoi(raw.Text(c.sent, "MaxItems"))
	page := sim.PageOf(dataOf(sets), 0, cmp.Or(limit, 300))
	answer := doc{"ResourceRecordSets": doc{"ResourceRecordSet": raw.Array(page.Items)}, "IsTruncated": page.More(), "MaxItems": page.Limit}
	if page.More() {
		next := sets[page.End()].Data
		answer["NextRecordName"], answer["NextRecordType"], answer["NextRecordIdentifier"] = next["Name"], next["Type"], next["SetIdentifier"]
	}
	return answer, nil
}

// changeRecordSets makes all of the changes or none.
func changeRecordSets(c *call, zone *sim.Object) (doc, error) {
	held := map[string]doc{}
	for _, set := range c.recordSets(zone) {
		held[set.ID] = set.Data
	}
	var touched, problems []string
	for _, change := range children(c.sent, "ChangeBatch", "Changes", "Change") {
		set := raw.Child(change, "ResourceRecordSet")
		if err := checkRecordSet(set); err != nil {
			return nil, err
		}
		id := recordSetID(zone, set)
		if problem := recordConflict(zone, held, raw.Text(change, "Action"), set); problem != "" {
			problems = append(problems, problem)
		} else if held[id], touched = set, append(touched, id); change["Action"] == "DELETE" {
			delete(held, id)
		}
	}
	if problems != nil {
		return nil, refuse("InvalidChangeBatch", "[%s]", strings.Join(problems, ", "))
	}
	for _, id := range touched {
		if c.served.Delete(kindRecordSet, id); held[id] != nil {
			c.putRecordSet(zone, held[id])
		}
	}
	c.validateCertificates()
	return c.startChange(), nil
}

// checkRecordSet spells a set's names as Route 53 does, and refuses one whose parts do not go together.
func checkRecordSet(set doc) error {
	set["Name"] = dnsName(raw.Text(set, "Name"))
	alias := raw.Child(set, "AliasTarget")
	if alias != nil {
		alias["DNSName"], alias["HostedZoneId"] = dnsName(raw.Text(alias, "DNSName")), path.Base(raw.Text(alias, "HostedZoneId"))
	}
	policies := slices.DeleteFunc(slices.Clone(routingPolicies), func(field string) bool { return set[field] == nil })
	switch hasValues := recordValues(set) != nil; {
	case hasValues == (alias != nil) || hasValues != (set["TTL"] != nil):
		return refuse("InvalidInput", "Invalid request: Expected exactly one of [AliasTarget, all of [TTL, and ResourceRecords], or TrafficPolicyInstanceId]")
	case len(policies) > 1 || (len(policies) == 0) != (set["SetIdentifier"] == nil):
		return refuse("InvalidInput", "Invalid request: Expected a SetIdentifier with exactly one of %v, or none of them", routingPolicies)
	case len(policies) == 1 && raw.Blank(set[policies[0]]):
		return refuse("InvalidInput", "Invalid request: %s is empty", policies[0])
	}
	return nil
}

// recordConflict says why a zone cannot take a change, or returns "".
func recordConflict(zone *sim.Object, held map[string]doc, action string, set doc) string {
	old, name := held[recordSetID(zone, set)], raw.Text(set, "Name")
	tried := fmt.Sprintf("Tried to %s resource record set [name='%s', type='%s'] but ", strings.ToLower(action), name, set["Type"])
	switch {
	case !strings.HasSuffix("."+name, "."+raw.Text(zone.Data, "Name")):
		return fmt.Sprintf("RRSet with DNS name %s is not permitted in zone %s", name, zone.Data["Name"])
	case action == "CREATE" && old != nil:
		return tried + "it already exists"
	case action == "DELETE" && old == nil:
		return tried + "it was not found"
	case action == "DELETE" && !sameRecordSet(old, set):
		return tried + "the values provided do not match the current values"
	case action == "DELETE" && comesWithZone(zone, set):
		return "A HostedZone must contain at least one NS record and exactly one SOA record for the zone itself."
	case action == "DELETE":
		return ""
	}
	for _, value := range recordValues(set) {
		if address, _ := netip.ParseAddr(value); set["Type"] == "A" && !address.Is4() || set["Type"] == "AAAA" && !address.Is6() {
			return fmt.Sprintf("Invalid Resource Record: the value '%s' is not an address of type %s", value, set["Type"])
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(held)), func(other doc) bool {
		return other["Name"] == name && (other["Type"] == "CNAME") != (set["Type"] == "CNAME")
	}) {
		return fmt.Sprintf("RRSet of type %s with DNS name %s is not permitted as it conflicts with other records with the same DNS name", set["Type"], name)
	}
	return ""
}
