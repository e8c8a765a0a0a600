package spec

// Step is one call or hook. Plain text in its place is its call.
type Step struct {
	Pos
	Call       Text          `yaml:"call" shorthand:"" doc:"The SDK method: PublishVersion, Projects.Locations.Functions.Get, or IBM's name less WithContext. AWS and IBM requests get the attributes of the id and import templates wherever they fit. An update call that takes one AttributeName and AttributeValue is made for each changed field under Attributes."`
	Hook       Text          `yaml:"hook" doc:"A Go function in place of a generated call: func(ctx, d) error. With call, that only names the request it sends. A hook is in the spec's package, or in the cloud's, as in aws.SplitTags."`
	SDK        Text          `yaml:"sdk" doc:"Another SDK package than the spec's."`
	When       List[Text]    `yaml:"when" doc:"Conditions, of which one must hold: name, !name, name == value, name != value, name =~ pattern or name !~ pattern, joined by &&. A name takes the filters of with."`
	With       Map[Text]     `yaml:"with" doc:"Templates for parts of the request, by path. Google's parameters and options are set only this way, but for the one that names the resource itself, which defaults to the id. A lone placeholder keeps its type, and takes the filters |old, |added, |removed, |last, |changed and |configured."`
	Each       *Step         `yaml:"each" doc:"A call that lists items. The step's own is made for each, which its with names as {item}; one that has gone is passed over. The list's from goes on to the part of an item to take, as in AttachedPolicies.PolicyArn."`
	Clear      Text          `yaml:"clear" doc:"The call that an update makes instead when the step's one field is empty."`
	Untag      Text          `yaml:"untag" doc:"The call that takes the TagKeys which left tags_all. The step's own call then gets only the new and changed Tags."`
	Into       Text          `yaml:"into" doc:"The part of the request in which fields' paths start."`
	Edit       *Step         `yaml:"edit" doc:"A call that fetches that part afresh for each attempt; the fields are written over it."`
	Upload     Text          `yaml:"upload" doc:"The part of the request that takes the content's bytes."`
	Fields     List[Text]    `yaml:"fields" doc:"What a write sends and owns, or a read fills. Defaults to all that fit and that no other step lists."`
	Send       Text          `yaml:"send" enum:"changed,all" doc:"Sends only the changed fields, or also the arguments that the step does not own."`
	Triggers   List[Text]    `yaml:"triggers" doc:"Further attributes whose change runs the step."`
	Changes    List[Text]    `yaml:"changes" doc:"Attributes that an update step gives new values: unknown in the plan, and taken from its reply. With id, the id moves without a replacement."`
	From       Text          `yaml:"from" doc:"The part of the reply in which fields' paths start; they may also start at its top. A list is paged through for the first item that fits where."`
	Where      Map[Text]     `yaml:"where" doc:"Templates that a listed item's parts must equal. An empty one accepts any. In a data source, several items that fit are an error."`
	Shared     Text          `yaml:"shared" doc:"Template of a key. Resources that refresh with the same key share one call."`
	Before     Text          `yaml:"before" doc:"Hook that amends the request: func(ctx, d, *Request) error."`
	Via        Text          `yaml:"via" doc:"Hook that sends the request: func(ctx, d, *Client, *Request) (*Reply, error), or for Google func(ctx, d, *Call) (*Reply, error)."`
	After      Text          `yaml:"after" doc:"Hook that reads the reply, or its part named by from: func(ctx, d, *Reply) error."`
	Sets       List[Text]    `yaml:"sets" doc:"Attributes that a read's via, after or then fills, since the reply has them in another shape."`
	Then       List[*Clause] `yaml:"then" doc:"Clauses to run once the call has succeeded. A step may have these alone."`
	Wait       Text          `yaml:"wait" enum:"ready,settled,gone" doc:"Until the states are done, until reads also return what was sent, or until the object is gone. A Google operation is always awaited, and so is a new object's readiness."`
	Creates    bool          `yaml:"creates" doc:"Marks the creating step, if it is not the first with a call. If its when does not hold, the object counts as there already."`
	Lost       Text          `yaml:"lost" doc:"After a lost reply a create looks for its object, and adopts it if it is provably its own. resend says that sending twice is harmless, as it is assumed to be for other steps; resend if CONDITION, that it is for some configurations."`
	Find       *Step         `yaml:"find" doc:"How to identify what a call with a lost reply made, when the id does not follow from the arguments. It sets the id's attributes, or gives not found."`
	Compare    List[Text]    `yaml:"compare" doc:"In a find, fields or notes that the reply must hold as they were sent, or else it is not found."`
	Counts     Text          `yaml:"counts" doc:"In a find, the output by which the cloud numbers objects. A lookup ahead of the creating step returns the highest so far, and each later number is tried until one compares equal or is not found."`
	Check      Text          `yaml:"check" enum:"first,never" doc:"A create looks for its object before it sends, to prove ownership after a lost reply. first also stops if there is one, for a call that succeeds on an existing object. never is for a call that is meant to overwrite, whose find must itself tell a new object from an old."`
	Superseded bool          `yaml:"superseded" doc:"Marks a delete step that runs only if the same apply has created a new object under this one's key, as create_before_destroy does. The other steps are then skipped."`
	Ignore     List[Match]   `yaml:"ignore" doc:"Errors that mean there is nothing to do or, in a read, that its fields are empty."`
	Rules      List[*Rule]   `yaml:"rules" doc:"Rules for this step, its operation and the states that it waits through."`
}

// Clause does one thing with a resource's values. Plain text in its place is its hook.
type Clause struct {
	Pos
	When    List[Text] `yaml:"when" doc:"Conditions, as in a step. Without any, the clause always applies."`
	Fail    Text       `yaml:"fail" doc:"Template of an error to stop with."`
	Missing Text       `yaml:"missing" doc:"In a read, why the object counts as not found."`
	Set     Map[Text]  `yaml:"set" doc:"Templates of new values for attributes and notes."`
	Replace Text       `yaml:"replace" doc:"In a plan, an argument whose change now makes a new object."`
	Hook    Text       `yaml:"hook" shorthand:"" doc:"A Go function to run: func(ctx, d) error."`
}

// Match selects errors. Every key that is given must fit.
type Match struct {
	Pos
	Status  List[int]  `yaml:"status" doc:"HTTP statuses."`
	Code    List[Text] `yaml:"code" doc:"The cloud's codes: an AWS or IBM code, a Google status number or name or reason, or a failed state or its code."`
	Message Text       `yaml:"message" doc:"A regular expression to find in the message."`
}

// Rule says what to do about an error.
type Rule struct {
	Match    `yaml:",inline"`
	SDK      Text       `yaml:"sdk" doc:"Limits the rule to one SDK package."`
	Calls    List[Text] `yaml:"calls" doc:"Limits the rule to these calls."`
	If       Text       `yaml:"if" doc:"What else must hold: one condition on the resource's values, or a hook func(ctx, d, *fault.Fault) bool."`
	Action   Text       `yaml:"action" enum:"retry,recreate,fail" doc:"Defaults to retry."`
	Attempts int        `yaml:"attempts" doc:"How many sends may end in this error."`
	Within   Text       `yaml:"within" doc:"How long to keep trying after the first such error, or timeout. A retry or recreate needs this or attempts."`
	Pauses   List[Text] `yaml:"pauses" doc:"Least spacing of attempts that cost something; the last repeats."`
	Because  Text       `yaml:"because" doc:"Why the rule exists, as a sentence that users see."`
	Sample   *Sample    `yaml:"sample" doc:"The error that the rule's generated test injects, where it does not follow from the rule."`
}

// Sample is an error as the cloud sends it.
type Sample struct {
	Pos
	Message  Text `yaml:"message" shorthand:"" doc:"Its message. Needed when the rule's is not plain text."`
	Status   int  `yaml:"status" doc:"Defaults to the rule's first, or 400."`
	Code     Text `yaml:"code" doc:"Defaults to the rule's first."`
	In       Text `yaml:"in" enum:"call,operation,state" doc:"Where it shows. Defaults to call."`
	Call     Text `yaml:"call" doc:"The call that meets it. Defaults to the step's, the first of calls, or the creating call."`
	Resource Text `yaml:"resource" doc:"For a cloud's rule, the resource type to test it on."`
	Test     Text `yaml:"test" doc:"A hand-written acceptance test that proves the rule instead, where its if needs more than an injected error."`
}

// Cloud is what a cloud's resources share, in its cloud.yaml.
type Cloud struct {
	Pos
	Packages  List[Text]  `yaml:"packages" doc:"The import path under which the SDK's packages lie, then the whole path of each one that lies elsewhere."`
	Variables List[Text]  `yaml:"variables" doc:"The provider settings that templates and inherit can name."`
	NotFound  List[Match] `yaml:"not_found" doc:"Errors that mean the object is not there."`
	Exists    List[Match] `yaml:"exists" doc:"Errors that mean the name is taken."`
	Quotas    List[Quota] `yaml:"quotas" doc:"Documented request rates. Polls spend at most half, and throttled calls are paced by it; the first that fits applies."`
	Rules     List[*Rule] `yaml:"rules" doc:"Rules for all its resources. Lost connections, 429 and 5xx are retried without one."`
}

// Quota is a request rate.
type Quota struct {
	Pos
	SDK      Text       `yaml:"sdk" doc:"The SDK package."`
	Calls    List[Text] `yaml:"calls" doc:"Limits the quota to these calls."`
	Requests int        `yaml:"requests" doc:"How many requests."`
	Per      Text       `yaml:"per" doc:"In what time."`
}
