examples = []
foreach name : [
  'ask_tell',
  'design',
  'gradient',
  'minimize',
  'pack',
  'shared_edges',
  'train',
  'tutorial',
]
  examples += executable(name, name + '.cpp', dependencies: lasius_dep, override_options: ['optimization=0'])
endforeach
foreach name : ['flow_shop', 'job_shop', 'knapsack', 'set_cover', 'vehicles']
  examples += executable(name, name + '.cpp', dependencies: lasius_dep)
endforeach
if mpi_dep.found()
  foreach name : ['cluster', 'cluster_walk']
    examples += executable(name, name + '.cpp', dependencies: lasius_mpi_dep)
  endforeach
endif
