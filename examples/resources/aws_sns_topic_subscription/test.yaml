namesake:
  unseen: Subscribe hands back a subscription with the same settings, and the official provider can do without sns:ListSubscriptionsByTopic.
