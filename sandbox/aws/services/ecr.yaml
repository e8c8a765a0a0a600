not_found: {code: RepositoryNotFoundException, message: The repository does not exist in the registry.}
objects:
  Repository:
    read: DescribeRepositories
    input: {repositoryNames: ["${repositoryName}"]}
    id: ${repositoryArn}
    details: []
