package route53

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"terraform.local/steady/provider/value"
)

// quoteOf returns what Route 53 wants around each value of a type.
func quoteOf(kind types.RRType) string {
	return value.If(kind == types.RRTypeTxt || kind == types.RRTypeSpf, `"`)
}

// recordSet returns a record in the API's form.
func recordSet(o *value.Object) *types.ResourceRecordSet {
	attr := RecordAttr
	text := func(name string) *string { return value.Ptr[string](o.Get(name).UnlessEmpty()) }
	set := &types.ResourceRecordSet{
		Name:             new(normalName(o.String(attr.Fqdn))),
		Type:             types.RRType(o.String(attr.Type)),
		SetIdentifier:    text(attr.SetIdentifier),
		HealthCheckId:    text(attr.HealthCheckId),
		TTL:              value.If(o.Is(attr.Records), new(o.Int(attr.Ttl))),
		Failover:         types.ResourceRecordSetFailover(o.String(attr.FailoverRoutingPolicyType)),
		Region:           types.ResourceRecordSetRegion(o.String(attr.LatencyRoutingPolicyRegion)),
		MultiValueAnswer: value.If(o.Is(attr.MultivalueAnswerRoutingPolicy), new(true)),
		Weight:           value.If(o.Is(attr.WeightedRoutingPolicy), new(o.Int(attr.WeightedRoutingPolicyWeight))),
		AliasTarget: value.If(o.Is(attr.Alias), &types.AliasTarget{
			DNSName: text(attr.AliasName), HostedZoneId: text(attr.AliasZoneId), EvaluateTargetHealth: o.Bool(attr.AliasEvaluateTargetHealth),
		}),
		CidrRoutingConfig: value.If(o.Is(attr.CidrRoutingPolicy), &types.CidrRoutingConfig{
			CollectionId: text(attr.CidrRoutingPolicyCollectionId), LocationName: text(attr.CidrRoutingPolicyLocationName),
		}),
		GeoLocation: value.If(o.Is(attr.GeolocationRoutingPolicy), &types.GeoLocation{
			ContinentCode:   text(attr.GeolocationRoutingPolicyContinent),
			CountryCode:     text(attr.GeolocationRoutingPolicyCountry),
			SubdivisionCode: text(attr.GeolocationRoutingPolicySubdivision),
		}),
		GeoProximityLocation: value.If(o.Is(attr.GeoproximityRoutingPolicy), &types.GeoProximityLocation{
			AWSRegion:      text(attr.GeoproximityRoutingPolicyAwsRegion),
			LocalZoneGroup: text(attr.GeoproximityRoutingPolicyLocalZoneGroup),
			Bias:           new(value.To[int32](o.Get(attr.GeoproximityRoutingPolicyBias))),
			Coordinates: value.Block(o, attr.GeoproximityRoutingPolicyCoordinates, func(point *value.Object) *types.Coordinates {
				return &types.Coordinates{
					Latitude:  new(point.String(attr.GeoproximityRoutingPolicyCoordinatesLatitude)),
					Longitude: new(point.String(attr.GeoproximityRoutingPolicyCoordinatesLongitude)),
				}
			}),
		}),
	}
	for _, record := range o.Strings(attr.Records) {
		set.ResourceRecords = append(set.ResourceRecords, types.ResourceRecord{Value: new(quoteOf(set.Type) + record + quoteOf(set.Type))})
	}
	return set
}

// storeRecordSet is the reverse of recordSet.
func storeRecordSet(o *value.Object, set *types.ResourceRecordSet) {
	attr := RecordAttr
	var records []string
	for _, record := range set.ResourceRecords {
		records = append(records, strings.TrimSuffix(strings.TrimPrefix(value.Val(record.Value), quoteOf(set.Type)), quoteOf(set.Type)))
	}
	o.Set(attr.Records, value.FromSlice(records))
	o.Set(attr.Ttl, value.FromPtr(set.TTL))
	o.Set(attr.HealthCheckId, value.FromPtr(set.HealthCheckId))
	o.Set(attr.MultivalueAnswerRoutingPolicy, value.FromPtr(set.MultiValueAnswer))
	for _, block := range []string{
		attr.Alias, attr.CidrRoutingPolicy, attr.FailoverRoutingPolicy, attr.GeolocationRoutingPolicy,
		attr.GeoproximityRoutingPolicy, attr.LatencyRoutingPolicy, attr.WeightedRoutingPolicy,
	} {
		o.Set(block, value.Null())
	}
	if alias := set.AliasTarget; alias != nil {
		o.SetString(attr.AliasName, normalName(value.Val(alias.DNSName)))
		o.Set(attr.AliasZoneId, value.FromPtr(alias.HostedZoneId))
		o.Set(attr.AliasEvaluateTargetHealth, value.From(alias.EvaluateTargetHealth))
	}
	switch {
	case set.CidrRoutingConfig != nil:
		o.Set(attr.CidrRoutingPolicyCollectionId, value.FromPtr(set.CidrRoutingConfig.CollectionId))
		o.Set(attr.CidrRoutingPolicyLocationName, value.FromPtr(set.CidrRoutingConfig.LocationName))
	case set.Failover != "":
		o.Set(attr.FailoverRoutingPolicyType, value.From(set.Failover))
	case set.GeoLocation != nil:
		o.Set(attr.GeolocationRoutingPolicyContinent, value.FromPtr(set.GeoLocation.ContinentCode))
		o.Set(attr.GeolocationRoutingPolicyCountry, value.FromPtr(set.GeoLocation.CountryCode))
		o.Set(attr.GeolocationRoutingPolicySubdivision, value.FromPtr(set.GeoLocation.SubdivisionCode))
	case set.GeoProximityLocation != nil:
		near := set.GeoProximityLocation
		o.Set(attr.GeoproximityRoutingPolicyAwsRegion, value.FromPtr(near.AWSRegion))
		o.Set(attr.GeoproximityRoutingPolicyLocalZoneGroup, value.FromPtr(near.LocalZoneGroup))
		o.Set(attr.GeoproximityRoutingPolicyBias, value.FromPtr(near.Bias))
		if point := near.Coordinates; point != nil {
			o.Set(attr.GeoproximityRoutingPolicyCoordinates+"."+attr.GeoproximityRoutingPolicyCoordinatesLatitude, value.FromPtr(point.Latitude))
			o.Set(attr.GeoproximityRoutingPolicyCoordinates+"."+attr.GeoproximityRoutingPolicyCoordinatesLongitude, value.FromPtr(point.Longitude))
		}
	case set.Region != "":
		o.Set(attr.LatencyRoutingPolicyRegion, value.From(set.Region))
	case set.Weight != nil:
		o.Set(attr.WeightedRoutingPolicyWeight, value.FromPtr(set.Weight))
	}
}
