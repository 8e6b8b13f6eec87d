"""For each role, `answer(lesson)`: what a flawless model would say, made from the default's answer.

They write the scripted server's script. Nothing here is a model, or says how well one does.
"""
