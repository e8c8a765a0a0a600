package aws_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"terraform.local/steady/sandbox/sim"
)

func TestCBORIsServedAndFaulted(t *testing.T) {
	u := newUser(t)
	client := cloudwatch.NewFromConfig(u.config)
	try(client.PutMetricAlarm(u.ctx, &cloudwatch.PutMetricAlarmInput{
		AlarmName: new("low"), Namespace: new("shop"), MetricName: new("orders"), Statistic: types.StatisticSum, Period: new(int32(60)),
		EvaluationPeriods: new(int32(2)), ComparisonOperator: types.ComparisonOperatorLessThanThreshold, Threshold: new(-3.0),
	})).ok(t)
	alarm := try(client.DescribeAlarms(u.ctx, &cloudwatch.DescribeAlarmsInput{AlarmNames: []string{"low"}})).ok(t).MetricAlarms[0]
	equal(t, []any{*alarm.Threshold, *alarm.Period, time.Since(*alarm.StateUpdatedTimestamp) < time.Hour}, []any{-3.0, int32(60), true})
	equal(t, []string{u.Calls()[0].Call, u.Calls()[0].Target}, []string{"PutMetricAlarm", "low"})

	try(client.GetDashboard(u.ctx, &cloudwatch.GetDashboardInput{DashboardName: new("none")})).refused(t, "ResourceNotFound", "")
	u.Inject(sim.Fault{Service: "cloudwatch", Kind: sim.Refuse, Code: "LimitExceeded", Message: "too many"})
	try(client.DeleteAlarms(u.ctx, &cloudwatch.DeleteAlarmsInput{AlarmNames: []string{"low"}})).refused(t, "LimitExceeded", "too many")
}
