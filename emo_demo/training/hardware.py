"""Where a stage is computed, and how precisely."""

import torch

PROCESSOR = torch.device("cpu")


def gpu_or_processor() -> torch.device:
    if not torch.cuda.is_available():
        return PROCESSOR
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it is compiled anew for each shape of batch
    return torch.device("cuda")


def half_precision(wanted: bool = True, device: torch.device = PROCESSOR) -> torch.autocast:
    """Only where the hardware computes in bfloat16. Elsewhere it would be slower."""
    if device == PROCESSOR:
        is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    else:
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and is_native)
