FROM python:3.12-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source

# PyPI's torch brings gigabytes of CUDA, so PyTorch's own CPU build goes in first.
COPY requirements.txt .
RUN pip install --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch==' requirements.txt)" \
    && pip install -r requirements.txt

# With EXTRAS="[import]" it can serve imported models.
ARG EXTRAS=""
COPY . .
RUN pip install ".${EXTRAS}"

# Hugging Face Spaces runs a container as user 1000.
RUN useradd --create-home --uid 1000 emo
USER emo
WORKDIR /home/emo

EXPOSE 8501
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8501/_stcore/health', timeout=10)"]
CMD ["emo-demo", "app", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
