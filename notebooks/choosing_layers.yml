dcm_freer_than_ndcm:
  role: remark
  question: At equal accuracy, does the DCM leave more freedom than the NDCM?
  statement: Layers of equal duration leave more freedom.
  opposite: Layers with equal numbers of nodes leave more freedom.
  evidence: >-
    With 100 layers, the DCM has a lag distance of {distance} and a mean entropy of {dcm}. At the
    same distance, the NDCM's entropy is {ndcm}.
  paper: Yes. For physics papers, the NDCM needs 8,000 layers to match the DCM's 100 (Fig. 8).
