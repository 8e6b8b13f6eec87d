"""Interprets one IR function in a made-up world, to see what it does. No native code runs.

| module | job |
|---|---|
| `world` | the arguments, memory and call results of one sample |
| `statics` | a module's data, under names that two modules share |
| `memory` | the memory of one run |
| `machine` | the interpreter, and the events that it records |
| `witness` | runs two functions in one world, and says how they differ |
| `ordering` | whether C leaves the order of a function's calls open |
"""
