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

retinanet_detection_output: {take: {bboxes: BBoxes}}
box_clip: {}
box_decoder_and_assign: {defaults: {box_clip: 4.135}, outputs: [DecodeBox, OutputAssignBox]}

# Without counts, the boxes' LoD tells their images.
roi_align:
  take: &rois {boxes: ROIs}
  cases:
    - {when: RoisNum, op: roi_align, take: &counts {boxes_num: RoisNum}}
    - {}
psroi_pool:
  take: *rois
  cases:
    - {when: RoisNum, op: psroi_pool, take: *counts}
    - {}
roi_pool:
  take: *rois
  outputs: [Out, Argmax]
  cases:
    - {when: RoisNum, op: roi_pool, take: *counts}
    - {}
generate_proposals:
  take: {pre_nms_top_n: pre_nms_topN, post_nms_top_n: post_nms_topN}
  outputs: [RpnRois, RpnRoiProbs, RpnRoisNum, RpnRoisLod]
generate_proposals_v2:
  op: generate_proposals
  take: {pre_nms_top_n: pre_nms_topN, post_nms_top_n: post_nms_topN}
  outputs: [RpnRois, RpnRoiProbs, RpnRoisNum]
distribute_fpn_proposals:
  outputs: [MultiFpnRois*, MultiLevelRoIsNum*, RestoreIndex]
  cases:
    - {when: RoisNum, op: distribute_fpn_proposals}
    - {}
collect_fpn_proposals:
  take: {post_nms_topn: post_nms_topN}
  outputs: [FpnRois, RoisNum]
  cases:
    - {when: MultiLevelRoIsNum, op: collect_fpn_proposals, take: {multi_level_rois_num: MultiLevelRoIsNum}}
    - {}
