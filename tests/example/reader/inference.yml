PreProcess:
  transform_ops:
  - DecodeImage: {img_mode: BGR, channel_first: false}
  - RecResizeImg: {image_shape: [3, 16, 64]}
PostProcess:
  name: CTCLabelDecode
  character_dict: ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9']
