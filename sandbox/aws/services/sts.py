from . import iam  # STS uses IAM's backend
