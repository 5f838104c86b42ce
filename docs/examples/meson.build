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
foreach name : ['knapsack', 'set_cover', 'vehicles']
  examples += executable(name, name + '.cpp', dependencies: lasius_dep)
endforeach
if mpi_dep.found()
  examples += executable('cluster', 'cluster.cpp', dependencies: lasius_mpi_dep)
endif
