// Package spec is the spec language: its types, and the reading of files into them.
//
// The doc tags are the language's reference, and the enum tags the values that a key takes.
package spec

// Spec describes a resource or a data source. A trait is a part of one.
type Spec struct {
	Pos
	Resource      Text          `yaml:"resource" doc:"The resource's type name."`
	DataSource    Text          `yaml:"data_source" doc:"The type name, in place of resource, for a data source that has no resource."`
	Doc           Text          `yaml:"doc" doc:"What the resource is, in Markdown."`
	SDK           Text          `yaml:"sdk" doc:"The SDK package of its calls: aws/lambda, google/storage/v1 or ibm/resourcecontrollerv2."`
	Use           List[Text]    `yaml:"use" doc:"Traits to merge in, from the cloud's traits folder. The spec's own keys win, and its list items come first."`
	SchemaVersion int           `yaml:"schema_version" doc:"The official schema version."`
	ID            Text          `yaml:"id" doc:"Template of the id. If the id is no other attribute, write {id} and add an output named id."`
	Import        List[Text]    `yaml:"import" doc:"Templates of the import ids, tried in order. Defaults to the id; none means no import."`
	Identity      *Identity     `yaml:"identity" doc:"The official resource identity."`
	Timeouts      Timeouts      `yaml:"timeouts" doc:"The keys of the timeouts block and their defaults. Other work gets 20 minutes."`
	Types         Map[Text]     `yaml:"types" doc:"For each of the SDK's union interfaces, the struct that this resource uses."`
	Fields        Map[*Field]   `yaml:"fields" doc:"The arguments. Each is sent and read back wherever its API name fits; those in an id template are not read unless they give api."`
	Outputs       Map[*Field]   `yaml:"outputs" doc:"The attributes that the cloud computes."`
	Notes         Map[*Field]   `yaml:"notes" doc:"Values that pass from one step to a later one and stay out of state."`
	Joined        Map[Text]     `yaml:"joined" doc:"API fields that hold several arguments, each with the template that joins and splits it."`
	Content       *Content      `yaml:"content" doc:"Where the resource's bytes come from. Adds the attribute content_hash, which the uploading update step lists in its fields."`
	States        List[*State]  `yaml:"states" doc:"How the first read step shows readiness. With several, all must be done."`
	Plan          List[*Clause] `yaml:"plan" doc:"Clauses that check or amend the plan, in order. A data source runs them before it reads. A test that a value lacks something waits until the value is known."`
	Create        List[*Step]   `yaml:"create" doc:"Lookups, then the creating step, then steps that run if one of their fields is set."`
	Read          List[*Step]   `yaml:"read" doc:"The first step says whether the object exists, and is the one that waiters poll."`
	Update        List[*Step]   `yaml:"update" doc:"Steps in order; each runs if one of its fields or triggers changed."`
	Delete        List[*Step]   `yaml:"delete" doc:"Steps in order. Not found counts as done."`
	CreatedAt     Text          `yaml:"created_at" doc:"The attribute or note that the first read step or the find fills with the object's creation time, as a date or as Unix seconds or milliseconds. After a lost reply it tells an older object from ours."`
	ModifiedAt    Text          `yaml:"modified_at" doc:"The same for the time of its latest change, where the cloud reports no other. It can only rule an object out."`
	Hold          Text          `yaml:"hold" doc:"How long after the create's call a new object is kept from its dependents, which may be official resources that do not retry."`
	Parents       List[Parent]  `yaml:"parents" doc:"Objects whose deletion deletes or detaches this one. A plan that replaces one of them replaces this too."`
	Lock          Text          `yaml:"lock" doc:"Template of a parent's name. Writes with the same lock run one at a time."`
	Keep          List[Text]    `yaml:"keep" doc:"Conditions; if any holds, destroy forgets the object and leaves it in the cloud."`
	Refuse        List[Refusal] `yaml:"refuse" doc:"When destroy must fail."`
	Rules         List[*Rule]   `yaml:"rules" doc:"Rules for all steps, tried after a step's own and before the cloud's."`
	NotFound      List[Match]   `yaml:"not_found" doc:"Errors that mean the object is not there, besides the cloud's."`
	Exists        List[Match]   `yaml:"exists" doc:"Errors that mean the name is taken, besides the cloud's."`
	Sweep         *Sweep        `yaml:"sweep" doc:"How make sweep finds the objects that live tests left, where that does not follow from the SDK. An object whose id names a parent goes with that, and needs none."`
	Data          *Data         `yaml:"data" doc:"Also makes a data source of the same name, in which every other field is an output."`
}

// Identity is a resource identity.
type Identity struct {
	Pos
	Version int        `yaml:"version" doc:"The official identity version."`
	Of      List[Text] `yaml:"of" doc:"Attributes and provider variables. A trailing ? marks one that may be empty."`
}

// Parent is an object that another one lives in.
type Parent struct {
	Pos
	Type      Text       `yaml:"type" doc:"Its resource type."`
	Attribute Text       `yaml:"attribute" doc:"Its attribute that tells it from all others of that type."`
	Equals    List[Text] `yaml:"equals" doc:"Templates of this resource's values, one of which is that attribute's value."`
	If        Text       `yaml:"if" doc:"An attribute of the parent that must be true, since the cloud otherwise refuses to delete it."`
}

// Timeouts are durations such as 10m.
type Timeouts struct {
	Create Text `yaml:"create" doc:"Bounds all attempts of a create together."`
	Read   Text `yaml:"read" doc:"Bounds a refresh."`
	Update Text `yaml:"update" doc:"Bounds an update."`
	Delete Text `yaml:"delete" doc:"Bounds a delete."`
}

// Field is an argument, an attribute or a block. Plain text in its place is its doc.
type Field struct {
	Pos
	Doc        Text        `yaml:"doc" shorthand:"" doc:"What it means, in Markdown."`
	API        List[Text]  `yaml:"api" doc:"Its path in requests and replies, such as Code.S3Bucket or Attributes.DelaySeconds for a key of a map, where 0 stands for a list's first item; the first that fits is used. Defaults to its own name in any case. A dot puts a block's fields in its parent."`
	Type       Text        `yaml:"type" enum:"string,int,float,bool,list,set,map,block" doc:"Defaults to what the API has, or to string. A field with fields is a block; block is for one with none. A plain field over an API struct is a bool that says whether the struct is there."`
	Of         Text        `yaml:"of" enum:"string,int,float,bool" doc:"The type of a collection's items, if not the API's."`
	Is         List[Text]  `yaml:"is" enum:"required,computed,replace,sensitive,local,unread,unsent,always,write_only,sent,planned,restated,assumed" doc:"required; computed: the cloud chooses when unset; replace: a change makes a new object; sensitive; local: in no request or reply, except through templates and hooks; unread; unsent; always: sent even when unset; write_only: a secret that stays out of plan and state, so its change runs no step; sent: an output that a plan hook computes and calls send; planned: an output whose value is known at plan time; restated: a top-level output that a configuration may state, as long as the value is right; assumed: a top-level argument that an import cannot see, so that its first value afterwards goes into state and runs no step, as holds by itself for an optional one that is replace and unread."`
	Default    Text        `yaml:"default" doc:"The value when unset, which is also what an absent one reads as."`
	Absent     Text        `yaml:"absent" doc:"What the field reads as when the reply leaves it out. For a top-level block, what is the same as no block: empty, or a setting such as enabled == false."`
	OnRemove   Text        `yaml:"on_remove" doc:"What becomes of a computed argument that leaves the configuration. clear empties it. reset sends it empty, for the cloud to choose again, and reset to TEMPLATE sends that value. keep is for one that another resource type can own. A removal takes away only what the last applied configuration set and the cloud still holds. A written empty value clears under clear and keep, and counts as a removal under reset, as does a 0 that is left to the cloud. Without on_remove, both leave the cloud alone. A single block takes clear, which covers its fields that are not computed; a required one may say what to reset to."`
	CloudAdds  List[Text]  `yaml:"cloud_adds" doc:"Keys that the cloud puts in a map by itself. They are no change unless the configuration sets them."`
	CloudPicks Text        `yaml:"cloud_picks" doc:"A value that leaves the choice to the cloud, and so is no change from whatever it chose."`
	Forms      List[Text]  `yaml:"forms" doc:"Templates of longer forms of the value, whose parts inherited arguments take ahead of the provider's."`
	Inherit    Text        `yaml:"inherit" doc:"The provider variable that it takes when unset, ahead of its default."`
	Role       List[Text]  `yaml:"role" doc:"What a top-level attribute means to shared code. name: messages call the object by it. region, project, instance and visibility: where requests go. own_project: the project that the object is. arn: its ARN, or that of the object that it goes with. address: requests name the object by it, and it may be an ARN, URL or CRN. owner: it records the provider's account. An inherited argument has the role of its variable, and attributes called name and arn have those roles."`
	PrefixedBy Text        `yaml:"prefixed_by" doc:"Makes up a unique name when unset, starting with this other argument."`
	Value      Text        `yaml:"value" doc:"Template of an output or a note that is put together from others."`
	Qualify    Text        `yaml:"qualify" doc:"Template of a prefix to send before a value that has no slash."`
	SendWhen   List[Text]  `yaml:"send_when" doc:"Conditions on it and the fields beside it. Unless one holds, requests leave it out."`
	As         Text        `yaml:"as" doc:"A value.Codec between Terraform's form and the API's: seconds, base64, last_segment, after_colon, sorted_json, unquoted, unescaped, pem, or a hook. It also reads the text of a value template."`
	Same       Text        `yaml:"same" doc:"Which spellings are no change: any_case, last_segment, json, json_or_empty, duration, time, pem, unset (leaving it out keeps what is there), or a hook func(old, now string) bool."`
	Valid      List[Text]  `yaml:"valid" doc:"Checks: json, time, duration, base64, integer, cidr, pattern, or hooks func(string) error."`
	OneOf      List[Text]  `yaml:"one_of" doc:"The allowed values. Not for lists that the cloud extends."`
	Between    List[int]   `yaml:"between" doc:"The least and greatest number."`
	Length     List[int]   `yaml:"length" doc:"The least and greatest number of characters, items or blocks."`
	Matches    Text        `yaml:"matches" doc:"A regular expression that the value must match."`
	Conflicts  List[Text]  `yaml:"conflicts" doc:"Arguments beside it that must not be set with it."`
	Requires   List[Text]  `yaml:"requires" doc:"Arguments beside it that must be set with it."`
	Or         List[Text]  `yaml:"or" doc:"Arguments beside it; exactly one of them and it must be set. A computed one is emptied when another is."`
	Mask       List[Text]  `yaml:"mask" doc:"Its names in an update mask, if not the JSON name of its path's first part."`
	Deprecated Text        `yaml:"deprecated" doc:"What to use instead."`
	Fields     Map[*Field] `yaml:"fields" doc:"A block's arguments."`
	Outputs    Map[*Field] `yaml:"outputs" doc:"A block's computed attributes."`
}

// Content describes uploaded bytes.
type Content struct {
	Pos
	File       Text       `yaml:"file" doc:"The argument with a local path."`
	Text       Text       `yaml:"text" doc:"The argument with inline text."`
	Base64     Text       `yaml:"base64" doc:"The argument with inline base64."`
	Object     Text       `yaml:"object" doc:"Template of the URL of a stored object to deploy, such as s3://{s3_bucket}/{s3_key}."`
	Version    Text       `yaml:"version" doc:"The argument with that object's version."`
	Stat       Text       `yaml:"stat" doc:"Hook that returns that object's MD5 or ETag: func(ctx, d) (string, error)."`
	Stores     Text       `yaml:"stores" doc:"Template of this object's own URL, by which functions and layers learn of new bytes in the same plan."`
	Algorithm  Text       `yaml:"algorithm" enum:"md5,sha256" doc:"The digest that the cloud reports."`
	Reported   Text       `yaml:"reported" doc:"The attribute with the cloud's digest, in hex or base64, or with another marker of the bytes."`
	OpaqueWhen List[Text] `yaml:"opaque_when" doc:"Conditions under which that attribute looks like a digest but is none."`
	Hashes     List[Text] `yaml:"hashes" doc:"Arguments such as source_code_hash. A change of one deploys, and while one is set, new bytes alone do not."`
	Triggers   List[Text] `yaml:"triggers" doc:"Other arguments whose change uploads again."`
	Revert     bool       `yaml:"revert" doc:"Uploads over bytes that came from elsewhere, because the official provider does."`
	Limit      int        `yaml:"limit" doc:"The largest file, in bytes."`
	OverLimit  Text       `yaml:"over_limit" doc:"What to do with a larger one."`
}

// State is one state machine of an object. A state in no list is pending.
type State struct {
	Pos
	At     Text       `yaml:"at" doc:"The state's path in the reply."`
	Done   List[Text] `yaml:"done" doc:"States in which the object is ready. An empty string stands for none."`
	Failed List[Text] `yaml:"failed" doc:"States that are a fault, which the rules then judge."`
	Gone   List[Text] `yaml:"gone" doc:"States that mean not found."`
	Code   Text       `yaml:"code" doc:"The path of a failure's code. Defaults to the state."`
	Reason Text       `yaml:"reason" doc:"The path of a failure's message."`
}

// Refusal makes a destroy fail.
type Refusal struct {
	Pos
	When List[Text] `yaml:"when" doc:"Conditions, of which any refuses."`
	Say  Text       `yaml:"say" doc:"The error."`
}

// Sweep says how to list a resource's objects. Plain text in its place is its call.
type Sweep struct {
	Pos
	Call   Text       `yaml:"call" shorthand:"" doc:"The call that lists them, or none. Defaults to the one whose name follows from the creating call."`
	With   Map[Text]  `yaml:"with" doc:"Templates for parts of its request, which can name provider variables."`
	Name   Text       `yaml:"name" doc:"The path in an item of the name that must have the test prefix, at its start or in its last part."`
	ID     Text       `yaml:"id" doc:"The path in an item of its import id."`
	Before List[Text] `yaml:"before" doc:"Resource types to sweep after this one, besides those that its examples use."`
}

// Data turns a resource's spec into a data source.
type Data struct {
	Pos
	Doc      Text          `yaml:"doc" doc:"What the data source finds."`
	Required List[Text]    `yaml:"required" doc:"Fields and outputs that become required arguments."`
	Optional List[Text]    `yaml:"optional" doc:"Fields and outputs that become optional arguments. Inherited ones always do."`
	Omit     List[Text]    `yaml:"omit" doc:"Fields and outputs to leave out. Unread fields always are."`
	Fields   Map[*Field]   `yaml:"fields" doc:"Further arguments, or replacements."`
	Outputs  Map[*Field]   `yaml:"outputs" doc:"Further attributes, or replacements."`
	Plan     List[*Clause] `yaml:"plan" doc:"Clauses that check its arguments before it reads."`
	Read     List[*Step]   `yaml:"read" doc:"Replaces the resource's read steps."`
}
