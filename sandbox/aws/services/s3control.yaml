not_found: {code: NoSuchResource, message: The specified resource doesn't exist.}
