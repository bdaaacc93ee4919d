trend_models_fall_short:
  statement: Popularity, fitness and ageing fail to reproduce some of the structure beyond timing.
  opposite: Popularity, fitness and ageing reproduce all of the structure found beyond timing.
  paper: Argued for physics papers in Section IV, with no test of a model.
some_model_suffices:
  statement: Each effect beyond timing is reproduced by at least one of four growth models.
  opposite: Some effect beyond timing is reproduced by none of four growth models.
