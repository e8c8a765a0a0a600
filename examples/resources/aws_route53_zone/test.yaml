namesake:
  beside: Several zones may have one name.
values:
  vpc: A private zone cannot become public.
  vpc.vpc_region: A VPC stays in its region.
