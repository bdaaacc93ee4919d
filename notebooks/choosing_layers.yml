dcm_freer_than_ndcm:
  role: remark
  question: At equal accuracy, does the DCM leave more freedom than the NDCM?
  statement: Layers of equal duration leave more freedom.
  opposite: Layers with equal numbers of nodes leave more freedom.
  evidence: >-
    At the lag distance of 100 layers, {distance}, the mean entropy is {dcm} in the DCM and {ndcm}
    in the NDCM.
  paper: Yes. For physics papers, the NDCM needs 8,000 layers to match the DCM's 100 (Fig. 8).
