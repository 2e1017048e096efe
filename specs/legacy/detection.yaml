prior_box: {also: [density_prior_box], outputs: [Boxes, Variances]}
anchor_generator: {outputs: [Anchors, Variances]}
box_coder: {}
iou_similarity: {defaults: {box_normalized: true}}
polygon_box_transform: {}
bipartite_match: {outputs: [ColToRowMatchIndices, ColToRowMatchDist]}
yolo_box: {outputs: [Boxes, Scores]}

nms: {take: {x: Boxes, threshold: iou_threshold}}
multiclass_nms: {take: &boxes {bboxes: BBoxes}}
multiclass_nms2: {take: *boxes, outputs: [Out, Index]}
multiclass_nms3: {take: *boxes, outputs: [Out, Index, NmsRoisNum]}
matrix_nms: {take: *boxes, outputs: [Out, Index, RoisNum]}

roi_align: {also: [psroi_pool], take: &rois {boxes: ROIs, boxes_num: RoisNum}}
roi_pool: {take: *rois, outputs: [Out, Argmax]}
generate_proposals_v2:
  op: generate_proposals
  take: {pre_nms_top_n: pre_nms_topN, post_nms_top_n: post_nms_topN}
  outputs: [RpnRois, RpnRoiProbs, RpnRoisNum]
distribute_fpn_proposals: {outputs: [MultiFpnRois*, MultiLevelRoIsNum*, RestoreIndex]}
collect_fpn_proposals:
  take: {multi_level_rois_num: MultiLevelRoIsNum, post_nms_topn: post_nms_topN}
  outputs: [FpnRois, RoisNum]
