objects:
  Parameter:
    read: DescribeParameters
    details: [GetParameter]
    input: {WithDecryption: true, ResourceType: Parameter, ResourceId: "${Name}"}
    id: ${ARN}
