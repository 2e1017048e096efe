# The two-stage detectors of Paddle 1, whose boxes tell their images by their LoD. tests/paddle1 holds them against 1.8.5.
define:
  # Each image's number of boxes, or None if they have no LoD. `ends` is what 1.8 may give instead: 0 and the totals.
  counts_of(boxes, ends, batch):
    - when: ends is not None
      emit: narrow(ends, 0, 1) - narrow(ends, 0, 0, -1)
    - when: not levels_of(boxes)
      emit: None
    - let:
        lengths: lengths_of(boxes)
      emit: provided(lengths, agree(size(lengths, 0), batch), "each image needs a sequence of boxes")

  pooled_like(y, boxes): with_lengths(y, levels_of(boxes))

legacy.roi_align:
  inputs: [x, boxes: maybe sequences, rois_lod: optional]
  attrs: [pooled_height: int, pooled_width: int, spatial_scale: float, sampling_ratio: int, aligned: bool]
  emit: >
    pooled_like(pd.roi_align(x, boxes, counts_of(boxes, rois_lod, size(x, 0)), pooled_height=pooled_height,
                             pooled_width=pooled_width, spatial_scale=spatial_scale, sampling_ratio=sampling_ratio,
                             aligned=aligned), boxes)

legacy.roi_pool:
  inputs: [x, boxes: maybe sequences, rois_lod: optional]
  attrs: [pooled_height: int, pooled_width: int, spatial_scale: float]
  emit: >
    pooled_like(pd.roi_pool(x, boxes, counts_of(boxes, rois_lod, size(x, 0)), pooled_height=pooled_height,
                            pooled_width=pooled_width, spatial_scale=spatial_scale), boxes)

legacy.psroi_pool:
  inputs: [x, boxes: maybe sequences]
  attrs: [pooled_height: int, pooled_width: int, output_channels: int, spatial_scale: float]
  emit: >
    pooled_like(pd.psroi_pool(x, boxes, counts_of(boxes, None, size(x, 0)), pooled_height=pooled_height,
                              pooled_width=pooled_width, output_channels=output_channels,
                              spatial_scale=spatial_scale), boxes)

legacy.generate_proposals:
  inputs: &maps [scores, bbox_deltas, im_info, anchors, variances]
  attrs: &limits [pre_nms_top_n: int, post_nms_top_n: int, nms_thresh: float, min_size: float, eta: float]
  misrecorded: &counts the counts have an integer type of their own, whatever the file says
  expects: &ranks scores.rank == bbox_deltas.rank == 4 and im_info.rank == 2
  pattern: lod_boxes.proposals

legacy.unfilled_proposals:
  inputs: *maps
  attrs: *limits
  misrecorded: *counts
  expects: *ranks
  pattern: lod_boxes.unfilled_proposals

# A row of `im_info` is the height and width of a resized image, and the scale that made it.
legacy.box_clip:
  inputs: [input: maybe sequences, im_info]
  expects: input.rank >= 2 and im_info.rank == 2
  let:
    own: Gather(im_info, box_images(input, counts_of(input, None, size(im_info, 0)), size(im_info, 0)))
    edges: Floor(Gather(own, [1, 0], axis=1) / narrow(own, 1, 2, 3) + 0.5) - 1
    corners: reshape(input, [size(input, 0), prod(sizes(input)[1:]) // 2, 2])
  emit: pooled_like(reshape(Max(Min(corners, unsqueeze(edges, [1])), 0), sizes(input)), input)

legacy.distribute_fpn_proposals:
  inputs: [fpn_rois: sequences]
  attrs: [min_level: int, max_level: int, refer_level: int, refer_scale: int, pixel_offset: bool]
  let:
    levels, counts, restore: >
      pd.distribute_fpn_proposals(fpn_rois, lengths_of(fpn_rois), min_level=min_level, max_level=max_level,
                                  refer_level=refer_level, refer_scale=refer_scale, pixel_offset=pixel_offset, outputs=3)
  emit: "[with_lengths(rois, cast(count, 'int64')) for rois, count in zip(levels, counts)], counts, restore"

legacy.collect_fpn_proposals:
  inputs: [multi_level_rois: list of sequences, multi_level_scores: list]
  attrs: [post_nms_topn: int]
  let:
    rois, counts: >
      pd.collect_fpn_proposals(multi_level_rois, multi_level_scores, [lengths_of(level) for level in multi_level_rois],
                               post_nms_topn=post_nms_topn, outputs=2)
  emit: with_lengths(rois, cast(counts, "int64")), counts

legacy.retinanet_detection_output:
  inputs: [bboxes: list, scores: list, anchors: list, im_info]
  attrs: [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, nms_eta: float]
  expects: len(bboxes) == len(scores) == len(anchors) > 0 and all(level.rank == 3 for level in bboxes + scores)
  limits: the LoD that tells the images' rows apart is an output only if --outputs asks for it
  pattern: lod_boxes.retinanet_detections

# Cascade R-CNN: each class's box for each region, and that of the best class other than the background.
legacy.box_decoder_and_assign:
  inputs: [prior_box: maybe sequences, prior_box_var, target_box, box_score]
  attrs: [box_clip: float]
  expects: prior_box.rank == target_box.rank == box_score.rank == 2
  let:
    count, classes: sizes(box_score)
    priors: unsqueeze(prior_box, [1])
    extent: box_extent(priors, True)
    deltas: reshape(target_box, [count, classes, 4]) * narrow(flatten(prior_box_var), 0, 0, 4)
    center: box_start(deltas) * extent + box_start(priors) + extent / 2
    half: Exp(Min(box_end(deltas), box_clip)) * extent / 2
    decoded: Concat(center - half, center + half - 1, axis=2)
    # In place of the background stands the region itself, which any score above -1 beats.
    best: ArgMax(Concat(full([count, 1], -1, box_score.dtype), narrow(box_score, 1, 1), axis=1), axis=1)
    chosen: GatherND(Concat(priors, narrow(decoded, 1, 1), axis=1), best, batch_dims=1)
  emit: pooled_like(reshape(decoded, sizes(target_box)), prior_box), pooled_like(chosen, prior_box)
