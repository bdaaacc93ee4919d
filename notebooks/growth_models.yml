trend_models_fall_short:
  question: Does the network have structure that popularity, fitness and ageing fail to produce?
  statement: Models built from those three ingredients miss some of its structure.
  opposite: Models built from those three ingredients reproduce the structure that we found.
  paper: The authors argue that this is so for physics papers, but do not test a model.
  evidence: No run of the attachment or trend model gets halfway to the real excess in {missed}.
