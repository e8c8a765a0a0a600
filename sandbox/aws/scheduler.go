package aws

import (
	"net/http"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() {
	handlers["scheduler"] = map[string]handler{
		"CreateSchedule":      oncePerToken(putSchedule),
		"UpdateSchedule":      oncePerToken(putSchedule),
		"CreateScheduleGroup": oncePerToken(refusingTakenName("GetScheduleGroup", "ConflictException")),
	}
}

func putSchedule(c *call) (*sim.Reply, error) {
	if c.stillPropagating(newRole, raw.Text(c.sent, "Target", "RoleArn")) {
		return nil, refuse("ValidationException", "The execution role you provide must allow AWS EventBridge Scheduler to assume the role.")
	}
	return c.corrected()
}

// oncePerToken answers a call that has succeeded before, going by its ClientToken, as it did then.
func oncePerToken(serve handler) handler {
	return func(c *call) (*sim.Reply, error) {
		token := raw.Text(c.sent, "ClientToken")
		if answer := c.note(c.Call+" token", token); answer != nil {
			return sim.JSON(http.StatusOK, answer), nil
		}
		reply, err := serve(c)
		if err != nil || token == "" {
			return reply, err
		}
		return amend(reply, func(answer doc) { c.setNote(c.Call+" token", token, answer) })
	}
}
