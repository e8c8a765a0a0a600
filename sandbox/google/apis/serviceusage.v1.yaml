always_enabled: true
quota: {reads: 240, writes: 60, seconds: 60, calls: {Services.BatchEnable: {cost: 5}}}
