foreach name : ['ask_tell', 'design', 'gradient', 'minimize', 'train']
  executable(name, name + '.cpp', dependencies: lasius_dep, override_options: ['optimization=0'])
endforeach
